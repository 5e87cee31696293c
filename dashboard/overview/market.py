"""The charts of providers. They count the rows that the table of providers is filtered by, so the two agree."""

from collections import Counter, defaultdict
from statistics import quantiles

from django.db.models.fields.json import KT

from dashboard.bulletproof import LEVELS
from dashboard.lexicon.terms import CaseTerms
from dashboard.models import Case, ProviderEntry, ProviderPrice
from dashboard.overview import figures
from dashboard.overview.charts import Chart, Count, Pages, Row
from dashboard.overview.periods import month_of, periods
from dashboard.search.facts import Tally, facts_of
from dashboard.search.rates import DOLLAR
from dashboard.wording import in_english
from extraction.lexicon import country_name

# Past this a table would list single sellers' odd words. The table of providers has them all.
_MOST_ROWS = 60


class Market:
    def __init__(self, case: Case) -> None:
        self.case, self.pages, self.terms = case, Pages(case), CaseTerms(case)
        entries = ProviderEntry.objects.filter(case=case).order_by("pk").values_list("facts", "first_seen", "last_seen")
        self.lifetimes = [(first, last) for _, first, last in entries]
        self.facets = Tally(facts for facts, _, _ in entries).facets

    def levels(self) -> list[tuple[str, str, Count]]:
        counts = [(level, name, self._count("bulletproof", level)) for level, name in LEVELS.items()]
        return [(level, name, count) for level, name, count in counts if count.number]

    def charts(self) -> list[Chart]:
        return [self._over_time(), self._countries(), self._abuse(), self._prices(), self._payment()]

    def _over_time(self) -> Chart:
        lifetimes = Counter((month_of(first), month_of(last)) for first, last in self.lifetimes if first and last)
        rows = []
        for period in periods([month for lifetime in lifetimes for month in lifetime]):
            start, stop = period.months.start, period.months.stop
            active = sum(count for (first, last), count in lifetimes.items() if first < stop and last >= start)
            new = sum(count for (first, _), count in lifetimes.items() if start <= first < stop)
            counts = [Count(active, self.pages.providers(period.filters))]
            rows.append(Row(period.name, counts, self.pages.offers(period.filters), (f"{new:,}",)))
        remarks = ["A provider counts from its first post to its last."]
        if undated := len(self.lifetimes) - lifetimes.total():
            remarks.append(f"Left out: {undated:,} without a date.")
        columns = ["Period", "Providers", "Of them new"]
        return Chart(
            "active", "Providers over time", columns, rows, figures.columns(rows, ["Providers"]), remarks, True
        )

    def _countries(self) -> Chart:
        codes = [code for code, _ in self.facets["country"].most_common()]
        rows = [self._row(country_name(code), "country", code) for code in codes]
        credit = ["Where providers say that their servers are. Map: Natural Earth."]
        return Chart(
            "country", "Countries on offer", ["Country", "Providers"], rows, figures.world(rows, codes), credit
        )

    def _abuse(self) -> Chart:
        uses = [
            use for use, _ in (self.facets["allows"] + self.facets["forbids"]).most_common() if use in self.terms.abuse
        ]
        rows = [
            Row(
                in_english("content", use, {}),
                [self._count("allows", use), self._count("forbids", use)],
                self.pages.offers({"allows" if self.facets["allows"][use] else "forbids": use}),
            )
            for use in uses[:_MOST_ROWS]
        ]
        names = ["Allow it", "Forbid it"]
        return Chart("abuse", "Abuse allowed and forbidden", ["Use", *names], rows, figures.bars(rows, names))

    def _payment(self) -> Chart:
        methods = self.facets["payment_method"].most_common(_MOST_ROWS)
        rows = [self._row(in_english("payment_method", name, {}), "payment_method", name) for name, _ in methods]
        return Chart("payment", "Payment methods", ["Method", "Providers"], rows, figures.bars(rows, ["Providers"]))

    def _prices(self) -> Chart:
        lowest, converted = self._lowest_prices()
        services = sorted(lowest.keys() & self.facets["service"].keys(), key=lambda one: (-len(lowest[one]), one))
        rows, quartiles = [], []
        for service in services[:_MOST_ROWS]:
            prices = list(lowest[service].values())
            quartiles.append(quantiles(prices, method="inclusive") if len(prices) > 1 else prices * 3)
            low, median, high = (f"{'≈ ' * (service in converted)}${dollars:,.2f}" for dollars in quartiles[-1])
            row = self._row(in_english("service", service, {}), "service", service)
            rows.append(row._replace(more=(f"{len(prices):,}", median, f"{low} to {high}")))
        columns = ["Service", "Providers", "With a price", "Median", "Middle half"]
        remarks = ["The median and the middle half of providers' lowest prices, on a logarithmic scale."]
        if converted:
            remarks.append("Some were converted into dollars: the table marks those with ≈.")
        return Chart("price", "Monthly price by service", columns, rows, figures.ranges(rows, quartiles), remarks)

    def _lowest_prices(self) -> tuple[dict[str, dict[int, float]], set[str]]:
        """By service and provider, so that one with fifty plans counts once. And the services with converted ones."""
        prices = ProviderPrice.objects.filter(case=self.case, dollars__gt=0).order_by("-dollars")
        by_name: defaultdict[str, dict[int, tuple[float, str]]] = defaultdict(dict)
        for provider, dollars, currency, name in prices.values_list(
            "provider", "dollars", "currency", KT("claim__details__service")
        ):
            by_name[name][provider] = dollars, currency
        lowest: defaultdict[str, dict[int, float]] = defaultdict(dict)
        converted = set()
        for name, of_providers in by_name.items():
            for _, service in facts_of("service", name, {}) if name and self.terms.is_term("service", name) else []:
                for provider, (dollars, currency) in of_providers.items():
                    lowest[service][provider] = min(dollars, lowest[service].get(provider, dollars))
                    if currency != DOLLAR:
                        converted.add(service)
        return lowest, converted

    def _count(self, facet: str, value: str) -> Count:
        return Count(self.facets[facet][value], self.pages.providers({facet: value}))

    def _row(self, name: str, facet: str, value: str) -> Row:
        return Row(name, [self._count(facet, value)], self.pages.offers({facet: value}))
