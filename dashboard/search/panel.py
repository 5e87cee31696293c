"""The facets beside a result, as links that add or drop one filter."""

from collections import Counter
from collections.abc import Callable, Iterator
from typing import NamedTuple
from urllib.parse import urlencode

from django.http import QueryDict

from dashboard.bulletproof import LEVELS
from dashboard.models import Case, Status
from dashboard.search.facts import OWN_LABEL, Fact, Tally, mark
from dashboard.search.facts import fact as read_fact
from dashboard.search.filters import ALTERNATIVES, ATTRIBUTES, Filters
from dashboard.search.saved import tidied
from dashboard.wording import in_english, kind_name, label_name, language_name, period_name
from extraction.lexicon import country_name

_SHOWN, _LISTED, _OPEN = 6, 60, 4
_WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_HEADINGS = ATTRIBUTES | ALTERNATIVES | {"tag": "Tag", "year": "Year"}
_FIRST = [*list(ATTRIBUTES)[:_OPEN], "bulletproof", "source", "year", "status", "tag", "language"]
_IN_FORM = ("min_price", "max_price", "currency", "from", "to", "offers")


class Choice(NamedTuple):
    name: str
    url: str
    number: int = 0
    chosen: bool = False

    @property
    def figure(self) -> str:
        return f"{self.number:,}"


class Facet(NamedTuple):
    heading: str
    first: list[Choice]
    rest: list[Choice]
    left_out: int
    estimated: bool
    is_open: bool


class Panel:
    def __init__(self, case: Case, scope: str, query: QueryDict, filters: Filters) -> None:
        self.scope, self.filters, self.query = scope, filters, tidied(query)
        self.saved = list(case.saved_searches.order_by("name"))
        self.facets: list[Facet] = []
        providers = case.providers.filter(pk__in=filters.ids("provider"))
        self._names = {
            "source": {str(pk): name for pk, name in case.sources.values_list("pk", "name")},
            "provider": {str(pk): name for pk, name in providers.values_list("pk", "name")},
            "bulletproof": LEVELS,
            "status": {value: str(name) for value, name in Status.Value.choices},
            "weekday": {str(number): name for number, name in enumerate(_WEEKDAYS, 1)},
        }
        self._pairs = [(name, value) for name, values in self.query.lists() for value in values]
        self.kept_by_words = [pair for pair in self._pairs if pair[0] != "q"]
        self.kept_by_limits = [pair for pair in self._pairs if pair[0] not in _IN_FORM]
        self._unchanged = self.query.urlencode()

    def count(self, general: Tally, step: int = 1, stated: Tally | None = None, stated_step: int = 1) -> None:
        stated = stated or general
        own = sorted(facet for facet in stated.facets if facet.startswith(OWN_LABEL))
        for facet in dict.fromkeys([*_FIRST, *own, *ATTRIBUTES]):
            tally, scale = (stated, stated_step) if facet in ATTRIBUTES or facet in own else (general, step)
            if counts := tally.facets.get(facet):
                self.facets.append(self._facet(facet, counts, scale))

    def chosen(self) -> Iterator[Choice]:
        """The filters in force, each with the link that drops it."""
        filters, currency = self.filters, self.filters.currency
        for fact in filters.facts:
            yield Choice(self.describe(fact), self._without(fact))
        limits = {
            "from": (filters.first_day, "From {}"),
            "to": (filters.last_day, "Until {}"),
            "min_price": (filters.min_price, f"At least {{:,.10g}} {currency} a month"),
            "max_price": (filters.max_price, f"At most {{:,.10g}} {currency} a month"),
            "min_length": (filters.min_length, "At least {:,} characters"),
            "max_length": (filters.max_length, "At most {:,} characters"),
            "offers": (filters.offers or None, "Offers only"),
        }
        for name, (value, wording) in limits.items():
            if value is not None:
                yield Choice(wording.format(value), _url([pair for pair in self._pairs if pair[0] != name]))

    def describe(self, fact: Fact) -> str:
        return f"{_heading(fact.facet)}: {self._name(*fact)}"

    def _facet(self, facet: str, counts: Counter[str], step: int) -> Facet:
        chosen = {one.mark for one in self.filters.facts}
        ranked = sorted(counts.items(), key=lambda pair: (mark(facet, pair[0]) not in chosen, -pair[1], pair[0]))
        choices = []
        for value, count in (sorted(ranked, reverse=True) if facet == "year" else ranked)[:_LISTED]:
            is_chosen = mark(facet, value) in chosen
            url = self._without(Fact(facet, value)) if is_chosen else self._with(facet, value)
            choices.append(Choice(self._name(facet, value), url, count * step, is_chosen))
        is_open = facet in _FIRST[: _OPEN + 1] or any(choice.chosen for choice in choices)
        rest = choices[_SHOWN:] if facet == "year" else sorted(choices[_SHOWN:], key=lambda one: one.name.casefold())
        return Facet(_heading(facet), choices[:_SHOWN], rest, len(counts) - len(choices), step > 1, is_open)

    def _with(self, facet: str, value: str) -> str:
        if facet != "year":
            return "?" + "&".join(filter(None, [self._unchanged, urlencode({facet: value})]))
        # Within the period already chosen, which is what was counted.
        first = max(f"{value:0>4}-01-01", str(self.filters.first_day or ""))
        last = min(f"{value:0>4}-12-31", str(self.filters.last_day or "~"))
        return _url([*(pair for pair in self._pairs if pair[0] not in ("from", "to")), ("from", first), ("to", last)])

    def _without(self, fact: Fact) -> str:
        marks = ((pair, read_fact(*pair).mark) for pair in self._pairs)
        return _url([pair for pair, written in marks if self.filters.meant.get(written, written) != fact.mark])

    def _name(self, facet: str, value: str) -> str:
        if facet in self._names:
            return self._names[facet].get(value, value)
        if facet == "hour":
            return f"{value:0>2}:00–{value:0>2}:59 UTC"
        namers: dict[str, Callable[[str], str]] = {
            "country": country_name,
            "kind": kind_name,
            "language": language_name,
            "payment_period": period_name,
        }
        return namers[facet](value) if facet in namers else value if facet == "tag" else in_english(facet, value, {})


def _heading(facet: str) -> str:
    return _HEADINGS.get(facet) or label_name(facet.removeprefix(OWN_LABEL))


def _url(pairs: list[tuple[str, str]]) -> str:
    return f"?{urlencode(pairs)}"
