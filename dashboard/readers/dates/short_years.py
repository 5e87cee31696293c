"""Whether a column of dates such as 19-04-03 puts its year first or last."""

import re
from datetime import UTC, datetime

from dashboard.readers.dates.spelling import full_year

# Taken for years, the days of a month spread over decades.
_TIMES_WIDER = 4


class ShortYears:
    def __init__(self) -> None:
        self.firsts: set[int] = set()
        self.lasts: set[int] = set()
        self.may_be_first = True
        self.dashed = False
        self.example = ""

    def see(self, line: int, date: re.Match[str]) -> None:
        """`date` is a match of `spelling.NUMERIC` that begins with one or two digits."""
        self.may_be_first &= len(date[1]) == len(date[3]) == len(date[4]) == 2
        if self.may_be_first:
            self.may_be_first = 0 < int(date[3]) <= 12 and 0 < int(date[4]) <= 31
            self.firsts.add(int(date[1]))
            self.lasts.add(int(date[4]))
            self.dashed |= date[2] == "-"
            self.example = self.example or f"{date[0]} on line {line}"

    def are_first(self) -> bool | None:
        """None when a person has to say. With dots or slashes the year is last, unless the dates speak against it."""
        firsts, lasts = ([full_year(year) for year in years] for years in (self.firsts, self.lasts))
        now = datetime.now(UTC).year
        if not (self.may_be_first and firsts) or max(firsts) > now:
            return False
        if max(lasts) > now or not all(0 < day <= 31 for day in self.firsts):
            return True
        if self.firsts == self.lasts and len(firsts) == 1:
            return False
        first_span, last_span = max(firsts) - min(firsts), max(lasts) - min(lasts)
        if last_span > _TIMES_WIDER * max(first_span, 0.5):
            return self.dashed or None
        return None if self.dashed and first_span <= _TIMES_WIDER * last_span else False
