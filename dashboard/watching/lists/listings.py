"""What the reference lists say of a provider's identifiers, and of a case's."""

import datetime
from typing import NamedTuple

from django.db.models import Exists, OuterRef, QuerySet

from dashboard.cases import is_importing
from dashboard.models import Case, Holding, Identifier, ListMatch, Provider
from dashboard.watching.lists.comparing import compare_lists
from dashboard.watching.paths import RELATIONS, SAME


class Listing(NamedTuple):
    identifier: Identifier
    # Whether the provider gives it as its own. Otherwise it has only mentioned it.
    own: bool
    list_name: str
    list_date: datetime.date | None
    # From an IP-to-ASN table, which names a network and accuses nobody.
    is_routing: bool
    # Such as "lies within 203.0.113.0/24". Empty when the list holds the identifier itself.
    how: str
    # The entry's name on the list.
    entry: str


def catch_up(case: Case) -> None:
    """A correction can make an identifier outside any job. One that is running will compare the lists itself."""
    if case.reference_lists.exists() and not is_importing(case):
        compare_lists(case)


def matches_of(provider: Provider) -> list[Listing]:
    """Listings before networks, and its own identifiers before those that it mentions."""
    catch_up(provider.case)
    held = Holding.objects.filter(account__provider=provider)
    found = ListMatch.objects.filter(identifier__in=held.values("identifier"))
    found = found.annotate(own=Exists(held.filter(identifier=OuterRef("identifier"), claims=True)))
    order = ("reference_list__is_routing", "-own", "reference_list", "identifier__value", "pk")
    return [
        Listing(
            match.identifier,
            vars(match)["own"],
            match.reference_list.name,
            match.reference_list.date,
            match.reference_list.is_routing,
            how_matched(match),
            match.name,
        )
        for match in found.select_related("identifier", "reference_list").order_by(*order)
    ]


def how_matched(match: ListMatch) -> str:
    return "" if match.relation == SAME else f"{RELATIONS[match.relation]} {match.listed}"


def in_order(matches: QuerySet[ListMatch]) -> QuerySet[ListMatch]:
    """What providers claim comes first, then what anybody claims."""
    return matches.select_related("reference_list").order_by(
        "-identifier__claimed_by_provider", "-identifier__claimants", "identifier", "pk"
    )
