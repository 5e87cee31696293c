"""Filters, counts and sorts providers by their entries."""

from collections import Counter
from typing import Any

from django.db.models import Exists, F, OuterRef, Q, QuerySet, Subquery

from dashboard.models import Account, Case, Holding, ProviderEntry, ProviderPrice, Status, Tag
from dashboard.notes import standings
from dashboard.search.facts import Tally, identifier_key
from dashboard.search.filters import Filters
from dashboard.search.prices import SIDELINE, within
from dashboard.search.query import MOST_TERMS
from dashboard.search.recognising import recognise_in
from extraction.text.words import fold
from extraction.values.goods import SIDELINES

# A column's heading, its field, and the direction of a first click.
COLUMNS = {
    "name": ("Provider", "name", ""),
    "services": ("Services", "services", ""),
    "countries": ("Countries", "countries", ""),
    "price": ("Lowest monthly price", "dollars", ""),
    "abuse": ("Abuse allowed", "abuse", "-"),
    "contacts": ("Contacts", "contacts", "-"),
    "first": ("First seen", "first_seen", ""),
    "last": ("Last seen", "last_seen", "-"),
    "score": ("Score", "score", "-"),
}
USUAL_ORDER = "-score"


class ProviderSearch:
    def __init__(self, case: Case, filters: Filters) -> None:
        self.case, self.filters, self.standings = case, filters, standings(case)
        limits = within(filters.rates, filters.min_price, filters.max_price, filters.currency)
        self._prices = ProviderPrice.objects.filter(limits, provider=OuterRef("pk")).order_by("dollars")
        if SIDELINES.isdisjoint(filters.chosen("service")):
            self._prices = self._prices.exclude(claim__has_key=SIDELINE)

    def entries(self) -> QuerySet[ProviderEntry]:
        filters, found = self.filters, ProviderEntry.objects.filter(case=self.case)
        for fact in filters.required:
            if fact.facet == "tag":
                tagged = Tag.objects.filter(account__case=self.case, name=fact.value.lower())
                found = found.filter(pk__in=tagged.values("account__provider"))
            else:
                found = found.filter(marks__contains=fact.mark)
        if sources := filters.ids("source"):
            found = found.filter(Exists(Account.objects.filter(provider=OuterRef("pk"), source__in=sources)))
        if levels := [("marks__contains", fact.mark) for fact in filters.facts if fact.facet == "bulletproof"]:
            found = found.filter(Q(*levels, _connector=Q.OR))
        if statuses := filters.chosen("status"):
            # Those that nobody has given a status are new.
            new = Status.Value.NEW in statuses
            others = [pk for pk, one in self.standings.items() if (one.status in statuses) != new]
            found = found.exclude(pk__in=others) if new else found.filter(pk__in=others)
        if filters.first_day:
            found = found.filter(last_seen__gte=filters.first_day)
        if filters.last_day:
            found = found.filter(first_seen__lte=filters.last_day)
        if filters.limits_price:
            found = found.filter(Exists(self._prices))
        return self._with_words(found) if filters.q else found

    def listed(self, order: str) -> tuple[list[int], Tally]:
        """The ids in order, and their facets. Those with nothing in the column come last either way."""
        field = COLUMNS[order.removeprefix("-")][1]
        key = Subquery(self._prices.values("dollars")[:1]) if field == "dollars" else F(field)
        ordered = self.entries().order_by(
            key.desc(nulls_last=True) if order.startswith("-") else key.asc(nulls_last=True), "name", "pk"
        )
        found = list(ordered.values_list("pk", "facts", "first_seen", "last_seen"))
        tally = Tally(row[1] for row in found)
        for (first, last), count in Counter((row[2].year, row[3].year) for row in found if row[2] and row[3]).items():
            for year in range(first, last + 1):
                tally.add("year", str(year), count)
        tally.facets["status"] = Counter(self.standings[row[0]].status for row in found)
        tally.facets["tag"] = Counter(tag for row in found for tag in self.standings[row[0]].tags)
        return [row[0] for row in found], tally

    def lowest_prices(self, ids: list[int]) -> dict[int, ProviderPrice]:
        """By provider, its lowest monthly price within the limits."""
        lowest = ProviderEntry.objects.filter(pk__in=ids).values(price=Subquery(self._prices.values("pk")[:1]))
        chosen = [row["price"] for row in lowest]
        return {price.provider_id: price for price in ProviderPrice.objects.filter(pk__in=chosen)}

    def _with_words(self, entries: QuerySet[ProviderEntry]) -> QuerySet[ProviderEntry]:
        words: list[Any] = [("words__contains", fold(word)) for word in self.filters.q.split()[:MOST_TERMS]]
        keys = [identifier_key(*reading) for reading in recognise_in(self.case, self.filters.q)]
        owners = Holding.objects.filter(identifier__case=self.case, identifier__key__in=keys, claims=True)
        return entries.filter(Q(*words) | Q(pk__in=owners.values("account__provider")))
