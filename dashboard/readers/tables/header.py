"""Which row of a table, if any, names its columns."""

import re
from collections.abc import Sequence

from dashboard.readers.columns.names import WEAK, roles_of
from dashboard.readers.columns.profile import Profile
from dashboard.readers.dates import is_date
from dashboard.readers.listings import fact_named

_WITHIN = 50
_LONGEST_NAME = 80
_RULER = re.compile(r"(?::?-{2,}:?|={2,})?")
_REMARK = re.compile(
    r"\(.*\)|(?:(?:big|small)?int(?:eger)?|n?(?:var)?char|str(?:ing)?|(?:long|medium)?text|object|float|number|bool"
    r"|date|time|datetime|timestamp)[\d()]*",
    re.IGNORECASE,
)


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


def whole_header(rows: Sequence[Sequence[str]], at: int) -> tuple[list[str], int]:
    """The names, given one row of them, and the last row that the header takes."""
    names = [cell.strip() for cell in rows[at]]
    # Cells that are merged down over both rows are empty in the lower.
    if at and "" in names and len(rows[at - 1]) == len(names) and known_names(rows[at - 1]) > 1:
        names = [name or above.strip() for name, above in zip(names, rows[at - 1], strict=True)]
    if at + 1 < len(rows) and len(rows[at + 1]) == len(names) and _is_second_header(rows[at + 1], rows[at + 2 :]):
        return _named_twice(names, rows[at + 1]), at + 1
    return names, at


def _named_twice(above: list[str], lower: Sequence[str]) -> list[str]:
    """The header that two rows make. A name that stands over several columns gives way to those under it."""
    below = [cell.strip() for cell in lower]
    names = []
    for at, (group, name) in enumerate(zip(above, below, strict=True)):
        spans = not group or above.count(group) > 1 or (above[at + 1 : at + 2] == [""] and bool(below[at + 1]))
        names.append(name if spans and roles_of(name) else group)
    return names


def _is_second_header(row: Sequence[str], below: Sequence[Sequence[str]]) -> bool:
    """Whether the row under a header is a ruler, or the columns' numbers, types, units or further names."""
    cells = [cell.strip() for cell in row]
    if all(_RULER.fullmatch(cell) for cell in cells):
        return True
    if all(_REMARK.fullmatch(cell) for cell in cells if cell) and sum(map(bool, cells)) > 2:
        return True
    if len(cells) > 3 and cells == [str(number) for number in range(1, len(cells) + 1)]:
        return True
    if known_names(cells) < 2 or any(map(_is_value, cells)):
        return False
    # A post may be by "user" and say "comment", but has no word where the others have a date or a number.
    columns = (
        Profile(other[at] for other in below if at < len(other)) for at, cell in enumerate(cells) if roles_of(cell)
    )
    return any(column.is_dates or column.is_numbers for column in columns)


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
