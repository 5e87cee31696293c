"""A page's query string, read. What cannot be read is left out, and named so that the page can say so."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import date
from typing import TypeVar

from django.http import QueryDict

from dashboard.models import Case, SavedSearch
from dashboard.search.facts import OWN_LABEL, Fact, fact
from dashboard.search.naming import Naming
from dashboard.search.rates import DOLLAR, Rates
from extraction.decoding import storable

_Value = TypeVar("_Value")
POSTS, PROVIDERS = SavedSearch.Scope.POSTS, SavedSearch.Scope.PROVIDERS
LONGEST_QUERY = 500
_MOST_VALUES = 60
# With their headings, in the order of the page. A post or provider must state all of the values chosen.
ATTRIBUTES = {
    "allows": "Allows",
    "country": "Country",
    "payment_method": "Payment",
    "service": "Service",
    "forbids": "Forbids",
    "channel": "Channel",
    "kind": "Identifier",
    "content": "Other use named",
    "service_detail": "Term",
    "location": "Location",
    "tech_spec": "Specification",
    "support": "Support",
    "priced_in": "Priced in",
    "payment_period": "Billed by",
    "nickname": "Name given",
}
# Of these it has only one as a rule, so any of the values chosen will do.
ALTERNATIVES = {
    "source": "Forum",
    "language": "Language",
    "weekday": "Weekday",
    "hour": "Hour",
    "provider": "Provider",
    "status": "Status",
    "bulletproof": "Stance on abuse",
}
_OF_A_PAGE: dict[str, set[str]] = {
    POSTS: {"source", "language", "weekday", "hour", "provider"},
    PROVIDERS: {"source", "status", "tag", "bulletproof"},
}
_NUMBERED = {"source": range(2**62), "provider": range(2**62), "weekday": range(1, 8), "hour": range(24)}


@dataclass
class Filters:
    rates: Rates
    q: str = ""
    facts: list[Fact] = field(default_factory=list)
    first_day: date | None = None
    last_day: date | None = None
    min_price: float | None = None
    max_price: float | None = None
    currency: str = DOLLAR
    min_length: int | None = None
    max_length: int | None = None
    offers: bool = False
    unread: list[str] = field(default_factory=list)
    # By the mark of a value as written, that of the term which it means.
    meant: dict[str, str] = field(default_factory=dict)
    unknown: list[str] = field(default_factory=list)

    @property
    def limits_price(self) -> bool:
        return self.min_price is not None or self.max_price is not None

    @property
    def required(self) -> list[Fact]:
        return [one for one in self.facts if one.facet not in ALTERNATIVES]

    def chosen(self, facet: str) -> list[str]:
        return [one.value for one in self.facts if one.facet == facet]

    def ids(self, facet: str) -> list[int]:
        return list(map(int, self.chosen(facet)))


def read_filters(case: Case, query: QueryDict, scope: str) -> Filters:
    filters = Filters(Rates(case), storable(query.get("q", "")).strip()[:LONGEST_QUERY])

    def read(name: str, parse: Callable[[str], _Value], written: str | None = None) -> _Value | None:
        written = storable(query.get(name, "") if written is None else written).strip()
        try:
            return parse(written) if written else None
        except ValueError:
            filters.unread.append(f"{name}={written[:40]}")
            return None

    pairs = [
        (name, value)
        for name, values in query.lists()
        if name in ATTRIBUTES or name in _OF_A_PAGE[scope] or name.startswith(OWN_LABEL)
        for value in values
    ]
    found = [read(name, _reader(name), value) for name, value in pairs[:_MOST_VALUES]]
    naming = Naming(case)
    meant = {one.mark: naming.meant(one) for one in found if one}
    filters.meant = {written: one.mark for written, one in meant.items()}
    filters.facts = list({one.mark: one for one in meant.values()}.values())
    filters.unknown = [one.value for one in filters.facts if naming.is_unknown(one)]
    if len(pairs) > _MOST_VALUES:
        filters.unread.append(f"the values after the first {_MOST_VALUES}")
    filters.first_day, filters.last_day = read("from", date.fromisoformat), read("to", date.fromisoformat)
    currency = read("currency", lambda code: filters.rates.currencies[filters.rates.currencies.index(code.upper())])
    if currency or not query.get("currency"):  # a limit in an unknown currency is no limit in dollars
        filters.currency = currency or DOLLAR
        filters.min_price, filters.max_price = read("min_price", _price), read("max_price", _price)
    if scope == POSTS:
        filters.min_length, filters.max_length = read("min_length", _length), read("max_length", _length)
        filters.offers = query.get("offers", "") not in ("", "0")
    return filters


def _reader(facet: str) -> Callable[[str], Fact]:
    def read(written: str) -> Fact:
        if facet in _NUMBERED:
            return Fact(facet, str(_among(int(written), _NUMBERED[facet])))
        return fact(storable(facet), written)

    return read


def _among(number: int, allowed: range) -> int:
    if number not in allowed:
        raise ValueError(number)
    return number


def _length(written: str) -> int:
    return _among(int(written), range(2**31))


def _price(written: str) -> float:
    if not 0 <= (price := float(written)) < 1e15:
        raise ValueError(written)
    return price
