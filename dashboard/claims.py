"""The shape in which a profile is stored."""

from typing import Any, TypedDict

# Below this a span is more often wrong than right. It is highlighted, but no claim is built on it.
LEAST_CONFIDENCE = 0.5
# The detail of a value that only earlier versions of edited posts state.
EDITED_OUT = "edited_out"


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


# Claims by label, the most often stated first.
Profile = dict[str, list[Claim]]
