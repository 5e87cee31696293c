"""The shape in which a profile is stored."""

from collections.abc import Mapping
from typing import Any, NotRequired, TypedDict

# Below this a span is more often wrong than right. It is highlighted, but no claim is built on it.
LEAST_CONFIDENCE = 0.5
# The detail of a value that is no longer current: a later version of the advert lacks it, or the seller withdrew it.
EDITED_OUT = "edited_out"
# The key under which a provider's summary holds the `Ending` of each identifier that is no longer current.
EARLIER_IDENTIFIERS = "earlier_identifiers"


class Ending(TypedDict):
    """The post with which a value stopped being current."""

    post: int
    # None when the post is undated, or an edit that kept the date of the first version.
    date: str | None


class Claim(TypedDict):
    """One value that a provider states, with the ids of the posts and spans that state it."""

    key: str
    value: str
    details: dict[str, Any]
    originals: list[str]
    confidence: float
    # Whether a person has marked or confirmed one of its spans.
    confirmed: bool
    posts: list[int]
    spans: list[int]
    first_seen: str | None
    last_seen: str | None
    ended: NotRequired[Ending]


# Claims by label, the most often stated first.
Profile = dict[str, list[Claim]]


def is_current(claim: Claim) -> bool:
    return EDITED_OUT not in claim["details"]


def earlier_identifiers(summary: Mapping[str, Any]) -> dict[int, Ending]:
    """By id, the identifiers that the provider with this summary once gave as its own, and has since dropped."""
    return {int(pk): ending for pk, ending in summary.get(EARLIER_IDENTIFIERS, {}).items()}
