"""The months, quarters or years into which a case's time is cut."""

from calendar import monthrange
from datetime import date
from typing import NamedTuple

_MOST_PERIODS = 48


class Period(NamedTuple):
    name: str
    # As `month_of` numbers them.
    months: range

    @property
    def filters(self) -> dict[str, date]:
        (first_year, first), (last_year, last) = divmod(self.months[0], 12), divmod(self.months[-1], 12)
        return {
            "from": date(first_year, first + 1, 1),
            "to": date(last_year, last + 1, monthrange(last_year, last + 1)[1]),
        }


def month_of(day: date) -> int:
    return day.year * 12 + day.month - 1


def periods(months: list[int]) -> list[Period]:
    """From the first of these months to the last, with the empty periods between."""
    if not months:
        return []
    first, last = min(months), max(months)
    size = next((size for size in (1, 3) if last - first < size * _MOST_PERIODS), 12)
    return [
        Period(_name(start, size), range(start, start + size)) for start in range(first - first % size, last + 1, size)
    ]


def _name(start: int, size: int) -> str:
    year, month = divmod(start, 12)
    return {1: f"{year}-{month + 1:02}", 3: f"{year} Q{month // 3 + 1}", 12: str(year)}[size]
