"""The shape in which a provider's changes are stored."""

from typing import NotRequired, TypedDict

NEW, BACK, DROPPED, WITHDRAWN, REPLACED = "new", "back", "dropped", "withdrawn", "replaced"
EDIT, REPOST = "edit", "repost"


class Change(TypedDict):
    how: str
    # "contact", "site", "address", "location", "price", "rule", "service" or "payment method".
    subject: str
    # In English. For a replacement, the value that took the place of `before`.
    value: str
    before: NotRequired[str]
    # Set when one advert has lost a value that another still states.
    elsewhere: NotRequired[bool]


class Entry(TypedDict, total=False):
    """What there is to say of one post."""

    changes: list[Change]
    # The version of the advert before this one, and whether this is an `EDIT` or a `REPOST` of it.
    previous: int
    version: str
    # It only repeats, or only lifts its thread.
    bump: bool
