"""A provider's profile with its evidence, and how it has changed."""

from datetime import datetime
from typing import Any

from django.http import HttpRequest
from ninja import Query, Router
from ninja.errors import HttpError
from pydantic import Field

from dashboard.api.identifiers import IdentifierBrief
from dashboard.api.paging import Page, Paging
from dashboard.api.providers import ProviderNote, Standing, Value
from dashboard.api.shapes import AccountName, FilePlace, Named, Out, at
from dashboard.bulletproof import LEVELS
from dashboard.changes.timeline import describe, entries_of, is_change
from dashboard.exports.records import records_of
from dashboard.models import Post, Provider
from dashboard.models.posts import IN_ORDER
from dashboard.views.common import find
from dashboard.views.profiles import find_provider

router = Router(tags=["Providers"])


class Quote(Out):
    text: str = Field(description="The words, with the sentence around them.")
    words: str
    post_id: int = at("span.post_id")
    part: str = at("span.part")
    start: int = at("span.start")
    end: int = at("span.end")
    citation: str
    file: FilePlace = at("origin")
    confirmed_by: str = Field(description="Empty when only the model has marked the words.")


class Evidence(Out):
    current: bool = Field(description="False once the seller has dropped or withdrawn it.")
    confirmed: bool
    first_seen: datetime | None
    last_seen: datetime | None
    post_ids: list[int]
    quote: Quote | None


class Claim(Evidence, Value):
    label: str
    english: str
    originals: list[str]
    confidence: float


class Contact(Evidence):
    identifier: IdentifierBrief
    account_id: int
    how_held: str


class Sign(Out):
    ground: str
    claim_key: str = at("claim.key")


class Indicator(Out):
    level: str = Field(description=f"One of: {', '.join(LEVELS)}.")
    name: str
    signs: list[Sign]
    counter_signs: list[Sign]


class Profile(Standing, Named):
    case_id: int
    accounts: list[AccountName]
    bulletproof: Indicator
    claims: list[Claim]
    contacts: list[Contact]
    notes: list[ProviderNote]


class Change(Out):
    how: str = Field(description="new, back, dropped, withdrawn or replaced.")
    subject: str
    value: str
    before: str | None = None
    says: str


class ChangingPost(Out):
    post_id: int
    date: datetime | None
    previous: int | None = Field(None, description="The post with the advert's version before this one.")
    version: str | None = Field(None, description="edit or repost.")
    changes: list[Change]


@router.get("providers/{int:pk}/", response=Profile)
def get_profile(request: HttpRequest, pk: int) -> Profile:
    """All that it claims, each with a quote and the posts that state it."""
    provider = find(request, Provider, pk, "case")
    if not (record := next(records_of(provider.case, provider), None)):
        raise HttpError(409, "This profile is still being built. Ask again when the case's jobs have ended.")
    claims = [Claim.of(one, **one.claim, post_ids=one.claim["posts"]) for one in record.statements]
    contacts = [
        Contact.of(
            one,
            account_id=one.holding.account_id,
            first_seen=one.holding.first_seen,
            last_seen=one.holding.last_seen,
            post_ids=one.holding.posts,
        )
        for one in record.contacts
    ]
    parts = {"accounts": record.accounts, "bulletproof": record.indicator, "notes": record.notes}
    return Profile.of(record.provider, claims=claims, contacts=contacts, **parts, **vars(record.standing))


@router.get("providers/{int:pk}/changes/", response=Page[ChangingPost])
def list_changes(request: HttpRequest, pk: int, paging: Query[Paging]) -> dict[str, Any]:
    """The posts that brought or dropped a contact, location, price or rule, the oldest first."""
    provider = find_provider(request, pk)
    entries = entries_of(provider)
    posts = Post.objects.filter(account__provider=provider).order_by(*IN_ORDER).values_list("pk", "date")
    rows, following = paging.part(request, [row for row in posts if is_change(entries.get(row[0], {}))])
    items = []
    for post, date in rows:
        changes = [{**change, "says": describe(change)} for change in entries[post].get("changes", [])]
        items.append({**entries[post], "post_id": post, "date": date, "changes": changes})
    return {"items": items, "next": following}
