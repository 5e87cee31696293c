"""The first few holders of identifiers, for a table's cells."""

from collections.abc import Collection
from typing import NamedTuple

from django.db.models import OuterRef, Subquery

from dashboard.models import Holding, Identifier

CLAIMANTS_FIRST = ("-claims", "first_seen", "pk")
_NAMES_A_CELL = 4


class Holders(NamedTuple):
    """The first few who claim an identifier, and the first few who only repeat it."""

    identifier: Identifier
    owners: list[Holding]
    repeaters: list[Holding]
    # How it stands to the selector that found it, if one did.
    relation: str = ""

    @property
    def more_owners(self) -> int:
        return self.identifier.claimants - len(self.owners)

    @property
    def more_repeaters(self) -> int:
        return self.identifier.repeaters - len(self.repeaters)


def holders_of(ids: Collection[int]) -> dict[int, Holders]:
    """Picks each one's from the index. A window function would rank all of an escrow's thousands."""
    in_order = Holding.objects.filter(identifier=OuterRef("pk")).order_by(*CLAIMANTS_FIRST).values("pk")
    places = {
        f"holder_{claims}_{place}": Subquery(in_order.filter(claims__in=[claims])[place : place + 1])
        for claims in (True, False)
        for place in range(_NAMES_A_CELL)
    }
    identifiers = Identifier.objects.annotate(**places).in_bulk(ids)
    chosen = {vars(one)[place] for one in identifiers.values() for place in places} - {None}
    holdings = (
        Holding.objects.filter(pk__in=chosen).select_related("account__source").defer("posts", "account__reasons")
    )
    found = {pk: Holders(one, [], []) for pk, one in identifiers.items()}
    for holding in holdings.order_by(*CLAIMANTS_FIRST):
        holders = found[holding.identifier_id]
        (holders.owners if holding.claims else holders.repeaters).append(holding)
    return found
