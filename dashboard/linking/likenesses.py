"""Names and handles that are alike. They never make a strong link, and some are a warning of an impostor."""

from collections.abc import Iterator

from dashboard.linking import names
from dashboard.linking.clues import may_sell
from dashboard.linking.evidence import HANDLE, LOOKALIKE, NAME, Evidence, Side, piece
from dashboard.linking.sightings import Sighting
from dashboard.linking.spelling import ADDRESS_KINDS, contact_of
from dashboard.models import Account, Identifier


def of_names(one: Account, other: Account) -> Iterator[Evidence]:
    likeness, on_one_forum = names.likeness(one.name, other.name), one.source_id == other.source_id
    sides = [Side(value=account.name, post=_best_post(account), identifier=None) for account in (one, other)]
    both_sell = may_sell(one) and may_sell(other)
    if likeness == names.DISGUISED or (likeness == names.SAME and on_one_forum):
        yield piece(LOOKALIKE, f"The name {other.name} looks like {one.name}", sides) | {"disguised": on_one_forum}
    elif likeness == names.SAME:
        yield piece(NAME, f"The name {one.name} is on both forums", sides)
    elif likeness == names.SIMILAR and (both_sell or names.sound(one.name) == names.sound(other.name)):
        yield piece(NAME, f"The names {one.name} and {other.name} are similar", sides)
    elif likeness == names.ONE_OFF and both_sell:
        yield piece(LOOKALIKE, f"The names {one.name} and {other.name} differ by one letter", sides)


def of_handles(first: Sighting, second: Sighting) -> Iterator[Evidence]:
    one, other, sides = first.identifier, second.identifier, [first.side(), second.side()]
    if contact_of(one) == contact_of(other):
        return
    if one.value == other.value:
        yield piece(HANDLE, f"Both use the handle {one.value}, on different services", sides)
    elif likeness := imitation(one, other):
        says = f"The contact {other.value} looks like {one.value}"
        yield piece(LOOKALIKE, says, sides) | {"disguised": likeness in (names.SAME, names.DISGUISED)}


def imitation(one: Identifier, other: Identifier) -> str | None:
    """How one contact could be mistaken for the other."""
    if contact_of(one) == contact_of(other) or (one.kind in ADDRESS_KINDS) != (other.kind in ADDRESS_KINDS):
        return None
    likeness = names.likeness(one.value, other.value)
    (local, _, host), (other_local, _, other_host) = one.value.partition("@"), other.value.partition("@")
    if likeness in (names.ONE_OFF, names.SIMILAR) and host and host == other_host:
        # On one server, the host's letters must not make two short names seem long and alike.
        return names.likeness(local, other_local)
    return likeness


def imitates(late: Sighting, early: Sighting) -> bool:
    """Whether one account came after the other, in a disguise of its name or contact and with no contact of its."""
    first, second = early.holding.first_seen, late.holding.first_seen
    if first and second and second < first:
        return False
    if {*map(contact_of, late.contacts)} & {*map(contact_of, early.contacts)}:
        return False
    likenesses = {imitation(one, other) for one in late.contacts for other in early.contacts}
    return names.DISGUISED in {*likenesses, names.likeness(late.account.name, early.account.name)}


def _best_post(account: Account) -> int | None:
    return account.posts.order_by("-seller_score", "pk").values_list("pk", flat=True).first()
