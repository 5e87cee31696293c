"""Compares a case's lists with the identifiers that they have not met yet."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter

from django.db import transaction

from dashboard.bulk import batches, insert_rows
from dashboard.models import Case, Identifier, ListMatch, Place, ReferenceList
from dashboard.watching.lists.reading import Route
from dashboard.watching.lists.routes import origins
from dashboard.watching.matching import matches, place_identifiers, placed_up_to
from dashboard.watching.paths import ADDRESSES, ANNOUNCED, PAST, bounds_of

# The identifier, the listed value, their relation and the entry's name.
_Match = tuple[int, str, str, str]


def start_key(address: int) -> str:
    return f"{address:033x}"


def compare_lists(case: Case) -> None:
    place_identifiers(case)
    last = placed_up_to(case)
    for behind in case.reference_lists.filter(matched_up_to__lt=last).order_by("-is_routing"):
        found = _routed(behind) if behind.is_routing else _listed(behind)
        _store(behind, sorted({match for match in found if behind.matched_up_to < match[0] <= last}), last)


@transaction.atomic
def _store(reference_list: ReferenceList, found: list[_Match], last: int) -> None:
    reference_list.case.lock()
    unmoved = ReferenceList.objects.filter(pk=reference_list.pk, matched_up_to=reference_list.matched_up_to)
    if not unmoved.update(matched_up_to=last):  # another process was first, or the list is gone
        return
    for batch in batches(found, 10_000):
        still_there = set(Identifier.objects.filter(pk__in={one[0] for one in batch}).values_list("pk", flat=True))
        insert_rows(
            [
                ListMatch(reference_list=reference_list, identifier_id=pk, listed=listed, relation=relation, name=name)
                for pk, listed, relation, name in batch
                if pk in still_there
            ]
        )


def _listed(reference_list: ReferenceList) -> Iterator[_Match]:
    case, networks = reference_list.case, {}
    for parts in batches(list(reference_list.parts.values_list("pk", flat=True)), 25):
        entries: defaultdict[str, list[tuple[str, str]]] = defaultdict(list)
        for rows in reference_list.parts.filter(pk__in=parts).values_list("rows", flat=True):
            for path, listed, name in rows:
                entries[path].append((listed, name))
                if listed.startswith("AS"):
                    networks[listed] = name
        for path, identifier, relation in matches(case, entries):
            yield from ((identifier, listed, relation, name) for listed, name in entries[path])
    routed = ListMatch.objects.filter(
        reference_list__case=case, reference_list__is_routing=True, identifier__gt=reference_list.matched_up_to
    )
    for identifier, network in routed.values_list("identifier", "listed") if networks else ():
        if network in networks:
            yield identifier, network, ANNOUNCED, networks[network]


def _routed(table: ReferenceList) -> Iterator[_Match]:
    new = Place.objects.filter(case=table.case, identifier__gt=table.matched_up_to)
    places = new.filter(path__gte=ADDRESSES[0], path__lt=ADDRESSES[-1] + PAST).values_list("path", "identifier")
    addresses = sorted((*bounds_of(path), identifier) for path, identifier in places)
    parts = sorted((int(start, 16), pk) for start, pk in table.parts.values_list("start", "pk"))
    for number, within in groupby(addresses, key=lambda address: bisect_right(parts, address[0], key=itemgetter(0))):
        # Before the first part there is no route.
        rows = number and table.parts.filter(pk=parts[number - 1][1]).values_list("rows", flat=True).first()
        if not isinstance(rows, list):
            continue
        for first, last, identifier in within:
            route = Route(*rows[bisect_right(rows, first, key=itemgetter(0)) - 1])
            if last <= route.last:  # a range that runs on into another network has no one origin
                yield from ((identifier, origin, ANNOUNCED, route.name) for origin in origins(route))
