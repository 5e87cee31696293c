"""Which row of a table, if any, names its columns."""

from collections.abc import Sequence

from dashboard.readers.columns.names import WEAK, roles_of
from dashboard.readers.columns.profile import Profile
from dashboard.readers.dates import is_date
from dashboard.readers.listings import fact_named

_WITHIN = 50
_LONGEST_NAME = 80


def find_header(rows: Sequence[Sequence[str]]) -> int | None:
    """`rows` are the table's first, without the empty ones."""
    scores = [known_names(row) for row in rows[:_WITHIN]]
    if max(scores, default=0) >= 2:
        return scores.index(max(scores))
    filled = [sum(bool(cell.strip()) for cell in row) for row in rows]
    if not filled:
        return None
    # Titles and notes above a table fill fewer cells than its rows do.
    usual = sorted(filled)[len(filled) // 2]
    first = next(at for at, count in enumerate(filled) if count >= min(usual, max(2, usual - 1)))
    return first if _stands_out(rows[first], rows[first + 1 :]) else None


def known_names(row: Sequence[str]) -> int:
    """How many different things the row's cells name, were it a header."""
    cells = [cell.strip() for cell in row]
    if any(len(cell) > 4 * _LONGEST_NAME for cell in cells):
        return 0
    names = {cell for cell in cells if len(cell) <= _LONGEST_NAME and (roles_of(cell) or fact_named(cell))}
    # A post may be by "user" and say "comment", but then its date or id gives it away.
    return 0 if len(names) in (1, 2) and any(map(_is_value, cells)) else len(names)


def _stands_out(row: Sequence[str], below: Sequence[Sequence[str]]) -> bool:
    cells = [cell.strip() for cell in row]
    if any(cells) and all(cell in ("", str(at), str(at - 1)) for at, cell in enumerate(cells)) and len(cells) > 2:
        return True  # pandas numbers the columns that have no names
    if any(len(cell) > _LONGEST_NAME or _is_value(cell) for cell in cells):
        return False
    if any(min(roles_of(cell).values(), default=WEAK) < WEAK or "text" in roles_of(cell) for cell in cells):
        return True
    for at, cell in enumerate(cells):
        column = Profile(other[at] for other in below if at < len(other))
        if cell and (column.is_numbers or column.is_urls or column.is_dates):
            return True
    return False


def _is_value(cell: str) -> bool:
    return cell[:1].isdigit() or "://" in cell or (any(map(str.isdigit, cell)) and is_date(cell))
