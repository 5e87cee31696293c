"""Brings prices to a month and to one currency, by the rate nearest to their date."""

from bisect import bisect_left
from datetime import date, datetime
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from dashboard.models import Case
from extraction.values.money import by_the_month, rough_rates

DOLLAR = "USD"
When = date | datetime | str | None


class DatedRate(NamedTuple):
    currency: str
    day: date
    dollars: float
    # The id of a case's own rate. The shipped ones are approximations.
    pk: int | None = None

    @property
    def equation(self) -> str:
        """The way round that people quote it."""
        if self.dollars < 1:
            return f"1 {DOLLAR} = {1 / self.dollars:,.6g} {self.currency}"
        return f"1 {self.currency} = {self.dollars:,.7g} {DOLLAR}"

    def __str__(self) -> str:
        return f"{self.equation} ({'entered for' if self.pk else 'approximate,'} {self.day})"


class Converted(NamedTuple):
    amount: float
    # Whether the currency changed.
    converted: bool
    currency: str = DOLLAR
    rates: tuple[DatedRate, ...] = ()

    @property
    def figure(self) -> str:
        return f"{self.amount:,.2f}".removesuffix(".00") if self.amount >= 1 else f"{self.amount:.2g}"

    @property
    def basis(self) -> str:
        """The rates behind it with their dates, for a reader."""
        return " and ".join(map(str, self.rates))


class Rates:
    """The shipped rates and the case's own, which take the place of those of the same day."""

    def __init__(self, case: Case) -> None:
        own = map(DatedRate._make, case.rates.values_list(*DatedRate._fields))
        self.table: dict[str, list[DatedRate]] = dict(_shipped())
        for rate in own:
            others = [other for other in self.table.get(rate.currency, []) if other.day != rate.day]
            self.table[rate.currency] = sorted([*others, rate])
        self._borders: dict[str, list[int]] = {}

    @property
    def currencies(self) -> list[str]:
        return [DOLLAR, *sorted(self.table)]

    def monthly(self, amount: str, currency: str, period: str, on: When, into: str = DOLLAR) -> Converted | None:
        """None without a period or a rate. An undated price takes the latest rate."""
        a_month = by_the_month(amount, period)
        return None if a_month is None else self.convert(a_month, currency, ordinal(on), into)

    def convert(self, amount: float, currency: str, day: int, into: str = DOLLAR) -> Converted | None:
        if currency == into:
            return Converted(amount, False, into)
        if any(code != DOLLAR and code not in self.table for code in (currency, into)):
            return None
        rates = {code: self.nearest(code, day) for code in (currency, into) if code != DOLLAR}
        worth = {DOLLAR: 1.0} | {code: rate.dollars for code, rate in rates.items()}
        return Converted(amount * worth[currency] / worth[into], True, into, tuple(rates.values()))

    def nearest(self, currency: str, day: int) -> DatedRate:
        return self.table[currency][bisect_left(self.last_days(currency), day)]

    def last_days(self, currency: str) -> list[int]:
        """For each of the currency's rates, the last day to which it is the nearest."""
        if currency not in self._borders:
            days = [rate.day.toordinal() for rate in self.table[currency]]
            self._borders[currency] = [(one + other) // 2 for one, other in pairwise(days)] + [ordinal(None)]
        return self._borders[currency]


def ordinal(on: When) -> int:
    return (date.fromisoformat(on[:10]) if on and isinstance(on, str) else on or date.max).toordinal()


@cache
def _shipped() -> dict[str, list[DatedRate]]:
    return {
        currency: [DatedRate(currency, date(year, 7, 1), dollars) for year, dollars in years.items()]
        for currency, years in rough_rates().items()
    }
