"""The shape in which a link's evidence is stored, and what the pieces come to together."""

from typing import TypedDict

CONTACT, DOMAIN, ADVERT, NAME, HANDLE, LOOKALIKE = "contact", "domain", "advert", "name", "handle", "lookalike"
KIND_NAMES = {
    CONTACT: "Same contact",
    DOMAIN: "Same domain",
    LOOKALIKE: "Look-alike",
    ADVERT: "Near-identical advert",
    HANDLE: "Similar handle",
    NAME: "Similar name",
}
AS_THEIR_OWN = " as their own domain"
_MOST_PIECES = 12


class Side(TypedDict):
    value: str
    post: int | None
    identifier: int | None


class Evidence(TypedDict):
    kind: str
    strong: bool
    says: str
    # What to mark as common to be rid of this piece. Empty where nothing can be.
    markable: str
    # A look-alike that only a deliberate choice of letters explains.
    disguised: bool
    sides: list[Side]


def piece(kind: str, says: str, sides: list[Side], strong: bool = False, markable: str = "") -> Evidence:
    return Evidence(kind=kind, strong=strong, says=says, markable=markable, disguised=False, sides=sides)


def weigh(pieces: list[Evidence]) -> tuple[list[Evidence], bool]:
    """The pieces in order, and whether they suggest an impersonator."""
    reachable_as_one = any(one["kind"] == CONTACT and one["strong"] for one in pieces)
    if not reachable_as_one and any(one["disguised"] for one in pieces):
        # An impostor gladly shows the victim's site. What he cannot share is the victim's inbox.
        pieces = [one | {"strong": False, "says": one["says"].removesuffix(AS_THEIR_OWN)} for one in pieces]
    pieces = sorted(pieces, key=lambda one: (not one["strong"], list(KIND_NAMES).index(one["kind"]), one["says"]))
    impersonation = not pieces[0]["strong"] and any(one["kind"] == LOOKALIKE for one in pieces)
    return pieces[:_MOST_PIECES], impersonation
