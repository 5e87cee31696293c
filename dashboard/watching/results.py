"""The outcome of a selector check, for a page and for a spreadsheet."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from dashboard.bulk import batches
from dashboard.holders import Holders, holders_of
from dashboard.holdings import GROUNDS
from dashboard.models import Account, Identifier
from dashboard.watching.checking import Check, Hit
from dashboard.watching.paths import RELATIONS
from dashboard.watching.selectors import Selector

_IDENTIFIERS_A_HIT = 5
_COLUMNS = "selector,read as,result,match,kind,identifier,account,forum,provider,ground,first seen,last seen,posts"


class ShownHit(NamedTuple):
    selector: Selector
    accounts: list[Account]
    found: list[Holders]
    unshown: int


def shown_hits(hits: Sequence[Hit]) -> list[ShownHit]:
    firsts = [hit.found[:_IDENTIFIERS_A_HIT] for hit in hits]
    holders = holders_of({one.identifier for first in firsts for one in first})
    accounts = Account.objects.select_related("source").in_bulk([pk for hit in hits for pk in hit.accounts])
    return [
        ShownHit(
            hit.selector,
            [accounts[pk] for pk in hit.accounts],
            [holders[one.identifier]._replace(relation=one.relation) for one in first],
            len(hit.found) - len(first),
        )
        for hit, first in zip(hits, firsts, strict=True)
    ]


def result_rows(check: Check) -> Iterator[Sequence[object]]:
    """A row for each selector, identifier and account."""
    columns = _COLUMNS.split(",")
    yield columns
    for row in _rows(check):
        yield [*row, *[""] * (len(columns) - len(row))]


def _rows(check: Check) -> Iterator[Sequence[object]]:
    for hits in batches(check.hits, 2000):
        accounts = Account.objects.filter(pk__in=[pk for hit in hits for pk in hit.accounts])
        named = {row[0]: row[1:] for row in accounts.values_list("pk", "name", "source__name", "provider__name")}
        held: defaultdict[int, list[list[object]]] = defaultdict(list)
        for ids in batches({one.identifier for hit in hits for one in hit.found}, 10_000):
            for pk, *holding in _holdings(ids):
                held[pk].append(holding)
        for hit in hits:
            start = hit.selector.written, hit.selector.kind
            for pk in hit.accounts:
                yield *start, "account of that name", "", "", "", *(cell or "" for cell in named[pk])
            for found in hit.found:
                yield from (
                    (*start, result, RELATIONS[found.relation], *rest) for result, *rest in held[found.identifier]
                )
    yield from ((selector.written, selector.kind, "not found") for selector in check.misses)
    yield from ((selector.written, "", "not understood") for selector in check.not_understood)


def _holdings(ids: list[int]) -> Iterator[tuple[Any, ...]]:
    fields = "claims ground first_seen last_seen posts account__name account__source__name account__provider__name"
    rows = Identifier.objects.filter(pk__in=ids).order_by("pk", "-holdings__claims", "holdings__pk")
    for pk, kind, value, claims, ground, first, last, posts, *names in rows.values_list(
        "pk", "kind", "value", *(f"holdings__{field}" for field in fields.split())
    ):
        if not ground:
            yield pk, "in a post without an author", kind, value
            continue
        days = [f"{date:%Y-%m-%d}" if date else "" for date in (first, last)]
        result = "owner" if claims else "only repeats it"
        yield pk, result, kind, value, *(name or "" for name in names), GROUNDS[ground], *days, len(posts)
