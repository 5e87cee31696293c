"""The one matcher behind selector checks, watchlists and reference lists."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator

from django.db import connection, transaction
from django.db.models import Max

from dashboard.bulk import batches
from dashboard.models import Case, Identifier, Place
from dashboard.watching.paths import ADDRESSES, AROUND, PAST, SAME, WITHIN, path_of
from dashboard.watching.selectors import name_key

_A_WRITE = 5000
_A_QUERY = 2000
# Either way each wanted path is looked up in the index. Left free, a planner without statistics may read every place.
_WITHIN = "place.case_id = %s AND place.path >= wanted.path AND place.path < wanted.path || %s"
_LOOKUPS = {
    "sqlite": f"CROSS JOIN {{table}} place INDEXED BY places_by_path WHERE {_WITHIN}",
    "postgresql": f"CROSS JOIN LATERAL (SELECT * FROM {{table}} place WHERE {_WITHIN} OFFSET 0) place",
}


def placed_up_to(case: Case) -> int:
    """Identifiers are made with the case locked, so their ids rise in the order in which they appear."""
    return int(Place.objects.filter(case=case).aggregate(last=Max("identifier", default=0))["last"])


def has_unplaced(case: Case) -> bool:
    return case.identifiers.filter(pk__gt=placed_up_to(case)).exists()


def place_identifiers(case: Case) -> None:
    """Brings the index up to date, in short writes."""
    new = case.identifiers.filter(pk__gt=placed_up_to(case)).values_list("pk", flat=True)
    statement = f"INSERT INTO {Place._meta.db_table} (case_id, identifier_id, path, is_range) VALUES (%s, %s, %s, %s)"
    for ids in batches(sorted(new), _A_WRITE):
        with transaction.atomic(), connection.cursor() as cursor:
            case.lock()
            done = placed_up_to(case)
            # Without the case, so that SQLite goes by the ids.
            rows = Identifier.objects.filter(pk__in=[pk for pk in ids if pk > done])
            places = [
                (case.pk, pk, path_of(kind, value), kind == "cidr")
                for pk, kind, value in rows.values_list("pk", "kind", "value")
            ]
            cursor.executemany(statement, places)


def matches(case: Case, paths: Collection[str]) -> Iterator[tuple[str, int, str]]:
    """Each path with the id of each placed identifier that it matches, and how that identifier stands to it."""
    lookup = _LOOKUPS[connection.vendor].format(table=Place._meta.db_table)
    for batch in batches(sorted(paths), _A_QUERY):
        with connection.cursor() as cursor:
            cursor.execute(
                f"WITH wanted (path) AS (VALUES {', '.join(['(%s)'] * len(batch))}) "
                f"SELECT wanted.path, place.identifier_id, place.path = wanted.path FROM wanted {lookup}",
                [*batch, case.pk, PAST],
            )
            rows = cursor.fetchall()
        yield from ((path, identifier, SAME if same else WITHIN) for path, identifier, same in rows)
    if addresses := [path for path in paths if path.startswith(ADDRESSES)]:
        yield from _ranges_around(case, addresses)


def _ranges_around(case: Case, addresses: list[str]) -> Iterator[tuple[str, int, str]]:
    ranges: defaultdict[str, list[int]] = defaultdict(list)
    for path, identifier in Place.objects.filter(case=case, is_range=True).values_list("path", "identifier"):
        ranges[path].append(identifier)
    # "0.0.0.0/0" in a firewall rule is not a range in which anybody's address was seen.
    for length in {len(path) for path in ranges if len(path) > 8}:
        for path in addresses:
            if length < len(path) and path[:length] in ranges:
                yield from ((path, identifier, AROUND) for identifier in ranges[path[:length]])


def accounts_named(case: Case, names: Iterable[str]) -> dict[str, list[int]]:
    """By `name_key`, which the databases cannot work out alike."""
    wanted, found = set(names), defaultdict(list)
    for pk, name in case.accounts.values_list("pk", "name") if wanted else ():
        if (key := name_key(name)) in wanted:
            found[key].append(pk)
    return dict(found)
