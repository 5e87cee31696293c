"""Day, month or year first, settled for a whole column."""

from collections import Counter

from dashboard.readers.dates.short_years import ShortYears
from dashboard.readers.dates.spelling import DAY_FIRST, LONGEST, MONTH_FIRST, NUMERIC, YEAR_FIRST
from dashboard.readers.records import Question

_ADVICE = f"Choose the date order (--date-order {DAY_FIRST} or {MONTH_FIRST})."
# Fewer days than these may be in order by chance.
_STEPS_THAT_TELL = 5


class DateOrder:
    """Goes by the dates that can be read only one way, then by dots, the file's hint, and the order of the rows."""

    def __init__(self) -> None:
        self.proofs: dict[str, str] = {}
        self.votes: Counter[str] = Counter()
        self.doubts: dict[bool, str] = {}  # by whether the date has dots
        self.dots_put_month_first = False
        self.years = ShortYears()
        self.last: tuple[int, int, int] | None = None
        self.steps: Counter[tuple[str, bool]] = Counter()  # by the order, and whether the date rose in that order

    def see(self, line: int, written: str) -> None:
        written = written.strip()[:LONGEST]
        match = NUMERIC.search(written)
        if not match or len(match[1]) > 2:
            return
        self.years.see(line, match)
        first, second, dotted = int(match[1]), int(match[3]), match[2] == "."
        if min(first, second) <= 12 < max(first, second) <= 31:
            order = DAY_FIRST if first > 12 else MONTH_FIRST
            if order not in self.proofs:
                self.proofs[order] = f"{written} on line {line}"
            self.votes[order] += 1
            self.dots_put_month_first |= dotted and order == MONTH_FIRST
        elif 0 < max(first, second) <= 12:
            if first != second and dotted not in self.doubts:
                self.doubts[dotted] = f"{written} on line {line}"
            self._step((int(match[4]), first, second))

    def _step(self, date: tuple[int, int, int]) -> None:
        if (last := self.last) and date != last:
            self.steps[MONTH_FIRST, date > last] += 1
            self.steps[DAY_FIRST, (date[0], date[2], date[1]) > (last[0], last[2], last[1])] += 1
        self.last = date

    def settle(self, hint: str = "") -> tuple[str, Question | None]:
        """The likelier order, and a question if a person has to choose."""
        year_first = self.years.are_first()
        if year_first or (year_first is None and hint == YEAR_FIRST):
            return YEAR_FIRST, None
        if year_first is None and not hint:
            why = f"The date {self.years.example} could have its year first or last."
            advice = f"Choose the date order (--date-order {DAY_FIRST}, {MONTH_FIRST} or {YEAR_FIRST})."
            return DAY_FIRST, Question("date_order", f"{why} {advice}")
        return self._day_or_month("" if hint == YEAR_FIRST else hint)

    def _day_or_month(self, hint: str) -> tuple[str, Question | None]:
        proofs = dict(self.proofs)
        if True in self.doubts and not self.dots_put_month_first:
            proofs.setdefault(DAY_FIRST, self.doubts[True])
        if len(proofs) > 1:
            why = f"The dates put the day first ({proofs[DAY_FIRST]}) and the month first ({proofs[MONTH_FIRST]})."
            return self.votes.most_common(1)[0][0], Question("date_order", f"{why} {_ADVICE}")
        if order := next(iter(proofs), hint) or self._only_sorted_order():
            return order, None
        if self.doubts:
            why = f"The date {self.doubts[False]} could be day first or month first."
            return DAY_FIRST, Question("date_order", f"{why} {_ADVICE}")
        return DAY_FIRST, None

    def _only_sorted_order(self) -> str:
        counts = {
            order: sorted([self.steps[order, True], self.steps[order, False]]) for order in (DAY_FIRST, MONTH_FIRST)
        }
        in_order = [order for order, (against, along) in counts.items() if not against and along >= _STEPS_THAT_TELL]
        return in_order[0] if len(in_order) == 1 else ""
