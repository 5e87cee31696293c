"""Finds posts. The work is bounded: a long result is listed in part, and counted in an even sample."""

from collections import Counter
from dataclasses import dataclass
from datetime import date
from math import ceil, sqrt
from typing import Any

from django.db import connection
from django.db.models import Max, QuerySet
from django.db.models.expressions import RawSQL

from dashboard.models import Case, Post, PostEntry, PostPrice
from dashboard.search.engine import AllOf, Condition, marked, matching, rows
from dashboard.search.entries import ID_BITS, OFFER, PRICED, SAMPLE_STEPS, STATES, place_of
from dashboard.search.facts import Tally, mark
from dashboard.search.filters import ALTERNATIVES, Filters
from dashboard.search.prices import within
from dashboard.search.query import parse
from dashboard.search.ranking import Scorer

RELEVANCE, NEWEST, OLDEST = "relevance", "newest", "oldest"
MOST_LISTED = 1000
MOST_COUNTED = 5000
# With such a margin, the first posts of a sample nearly always span MOST_LISTED matches.
_DEVIATIONS = 4
_RANKED_CHARACTERS = 4000
_FIRST_STRETCH = 4000


@dataclass
class Counts:
    total: int
    # One post in so many was counted for the total, the forums, the languages and the years.
    step: int
    general: Tally
    # Few posts state any attribute, so theirs is a sample of its own.
    stated_step: int
    stated: Tally


class PostSearch:
    def __init__(self, case: Case, filters: Filters) -> None:
        self.case, self.filters, self.query = case, filters, parse(case, filters.q)
        self._wanted = [*self.query.wanted, *map(marked, self._required()), *(marked(*m) for m in self._alternatives())]
        if filters.q and not (self.query.wanted or self.query.unwanted):
            self._wanted.append(marked(mark("nothing")))
        self._checks = self._row_checks()
        self._samples: dict[tuple[str, ...], list[tuple[Any, ...]]] = {}

    def posts(self) -> QuerySet[Post]:
        """Every match, in no order."""
        source, parameters, _ = self._source()
        return Post.objects.filter(pk__in=RawSQL(f"SELECT entry.post_id {source}", parameters))

    def following(self, after: int, most: int) -> list[int]:
        """The next matches in order of id. They are sought in ever longer stretches, as common words have very many."""
        source, parameters, place = self._source()
        # SQLite then passes over the other entries without reading them.
        post = f"({place} & {2**ID_BITS - 1})" if connection.vendor == "sqlite" else "entry.post_id"
        statement = f"SELECT entry.post_id {source} AND {post} > %s AND {post} <= %s ORDER BY {post} + 0 LIMIT %s"
        ids, stretch, last = list[int](), _FIRST_STRETCH, Post.objects.aggregate(last=Max("pk", default=0))["last"]
        while len(ids) < most and after < last:
            ids += [pk for (pk,) in rows(statement, [*parameters, after, after + stretch, most - len(ids)])]
            after, stretch = after + stretch, 8 * stretch
        return ids

    def counts(self) -> Counts:
        step, found = self._sample()
        stated_step, stated = (step, found) if step == 1 else self._sample(STATES)
        general = _tally(found)
        days = Counter(place >> ID_BITS for place, _ in found)
        for day, count in days.items():
            if day:
                general.add("year", str(date.fromordinal(day).year), count)
        return Counts(len(found) * step, step, general, stated_step, general if step == 1 else _tally(stated))

    def listed(self, order: str) -> list[int]:
        """The ids of up to MOST_LISTED matches. Relevance ranks the newest so many."""
        ranks = order == RELEVANCE and bool(self.query.wanted)
        text = f", entry.length, entry.marks, SUBSTR(entry.words, 1, {_RANKED_CHARACTERS})" if ranks else ""
        found = self._first(f"entry.id, entry.second, entry.post_id{text}", order == OLDEST)
        found.sort(key=lambda row: (row[0] >> ID_BITS, row[1], row[2]), reverse=order != OLDEST)
        if ranks:
            scorer = Scorer(self.query)
            found.sort(key=lambda row: -scorer.score(*row[3:]))
        return [row[2] for row in found]

    def _first(self, columns: str, oldest: bool) -> list[tuple[Any, ...]]:
        source, parameters, place = self._source()
        ending = f"{'ASC' if oldest else 'DESC'} LIMIT {MOST_LISTED}"
        if connection.vendor == "sqlite":
            return rows(f"SELECT {columns} {source} ORDER BY {place} {ending}", parameters)
        # PostgreSQL would walk every entry in date order for words that it takes to be common, which "+ 0" prevents.
        # For those that are, the sample tells how far to look.
        ending = f"ORDER BY {place} + 0 {ending}"
        step, sample = self._sample()
        places = sorted((row[0] for row in sample), reverse=not oldest)
        if step == 1:
            chosen = ",".join(map(str, places[:MOST_LISTED])) or "NULL"
            return rows(f"SELECT {columns} FROM {PostEntry._meta.db_table} entry WHERE entry.id IN ({chosen})", [])
        needed = MOST_LISTED / step
        for reach in places[ceil(needed + _DEVIATIONS * sqrt(needed)) :][:1]:
            near = rows(
                f"SELECT {columns} {source} AND {place} {'<' if oldest else '>'} %s {ending}", [*parameters, reach]
            )
            if len(near) == MOST_LISTED:
                return near
        return rows(f"SELECT {columns} {source} {ending}", parameters)

    def _sample(self, *marks: str) -> tuple[int, list[tuple[Any, ...]]]:
        """The densest sample that is small enough, and its step. The thinnest one tells which that is."""
        expected = len(self._drawn(SAMPLE_STEPS[0], *marks)) * SAMPLE_STEPS[0]
        step = min((step for step in (*SAMPLE_STEPS, 1) if expected <= MOST_COUNTED * step), default=SAMPLE_STEPS[0])
        return step, self._drawn(step, *marks)

    def _drawn(self, step: int, *marks: str) -> list[tuple[Any, ...]]:
        marks += (mark("sample", step),) if step > 1 else ()
        if marks not in self._samples:
            source, parameters, _ = self._source(*marks)
            self._samples[marks] = rows(f"SELECT entry.id, entry.facts {source}", parameters)
        return self._samples[marks]

    def _source(self, *marks: str) -> tuple[str, list[Any], str]:
        wanted: list[Condition] = [*self._wanted, *map(marked, marks)]
        # PostgreSQL is quicker by its column for the case, while FTS5 must go by the mark.
        if connection.vendor == "sqlite" or not wanted:
            wanted.append(marked(mark("case", self.case.pk)))
        source, parameters, place = matching(PostEntry, AllOf(tuple(wanted), tuple(self.query.unwanted)))
        checks, (first, last) = list(self._checks), (self.filters.first_day, self.filters.last_day)
        if first or last:
            days = (first or date.min).toordinal(), (last or date.max).toordinal() + 1
            checks.append((f"{place} >= %s AND {place} < %s", list(map(place_of, days))))
        for check, values in checks:
            source, parameters = f"{source} AND {check}", [*parameters, *values]
        return source, parameters, place

    def _required(self) -> list[str]:
        filters = self.filters
        return [one.mark for one in filters.required] + [OFFER] * filters.offers + [PRICED] * filters.limits_price

    def _alternatives(self) -> list[list[str]]:
        filters = self.filters
        groups = {facet: [mark(facet, value) for value in filters.chosen(facet)] for facet in ALTERNATIVES}
        if groups["provider"]:
            accounts = self.case.accounts.filter(provider__in=filters.ids("provider")).values_list("pk", flat=True)
            groups["provider"] = [mark("account", pk) for pk in accounts] or [mark("nothing")]
        if filters.min_length or filters.max_length is not None:
            least, most = (length.bit_length() for length in self._lengths())
            groups["length"] = [mark("length", bits) for bits in range(least, most + 1)] or [mark("nothing")]
        return [group for group in groups.values() if group]

    def _lengths(self) -> list[int]:
        return [self.filters.min_length or 0, 2**31 - 1 if self.filters.max_length is None else self.filters.max_length]

    def _row_checks(self) -> list[tuple[str, list[Any]]]:
        """What marks can only narrow."""
        filters, post = self.filters, RawSQL("entry.post_id", [])
        checks: list[tuple[str, list[Any]]] = [("entry.case_id = %s", [self.case.pk])]
        if filters.min_length or filters.max_length is not None:
            checks.append(("entry.length BETWEEN %s AND %s", self._lengths()))
        related: list[QuerySet[Any]] = [Post.objects.filter(pk=post, is_offer=True)] if filters.offers else []
        if filters.limits_price:
            limits = within(filters.rates, filters.min_price, filters.max_price, filters.currency)
            related.append(PostPrice.objects.filter(limits, post=post))
        for records in related:
            statement, parameters = records.values("pk").query.sql_with_params()
            checks.append((f"EXISTS ({statement})", list(parameters)))
        return checks


def _tally(found: list[tuple[Any, ...]]) -> Tally:
    return Tally(facts for _, facts in found)
