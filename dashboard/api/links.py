"""Links between accounts, and decisions on them."""

from typing import Any, Literal

from django.http import HttpRequest
from ninja import Query, Router
from pydantic import Field

from dashboard.api.paging import Page, Paging
from dashboard.api.shapes import AccountName, In, Out, StrictNumber, Text, at
from dashboard.linking.evidence import KIND_NAMES
from dashboard.linking.listing import IMPLIED, Status, links_in
from dashboard.linking.suggestions import show_links
from dashboard.models import Account, Case, Link
from dashboard.models.links import LONGEST_NOTE
from dashboard.rulings import rule_on_pair
from dashboard.views.common import find, signed_in
from extraction.errors import InputError

router = Router(tags=["Links"])
_ACCOUNTS = ("first__source", "second__source", "decided_by")


class Side(Out):
    value: str
    post_id: int | None = at("post")
    identifier_id: int | None = at("identifier")


class LinkEvidence(Out):
    kind: str = Field(description=f"One of: {', '.join(KIND_NAMES)}.")
    strong: bool
    says: str
    sides: list[Side] = Field(description="What the first account wrote, and what the second did.")


class AccountLink(Out):
    id: int
    first: AccountName
    second: AccountName
    status: Link.Status
    is_implied: bool = Field(description="Nobody decided on this pair, but other merges have made one provider of it.")
    strength: Link.Strength
    impersonation: bool
    evidence: list[LinkEvidence]
    note: str
    decided_by: str | None = at("decided_by.username", default=None)


class Reason(In):
    note: Text = Field("", max_length=LONGEST_NOTE)


class Pair(Reason):
    first_id: StrictNumber
    second_id: StrictNumber
    status: Literal["merged", "rejected"]


@router.get("cases/{int:pk}/links/", response=Page[AccountLink])
def list_links(
    request: HttpRequest,
    pk: int,
    paging: Query[Paging],
    status: Link.Status | None = None,
    strength: Link.Strength | None = None,
) -> dict[str, Any]:
    """`status=suggested` lists those that wait for a decision."""
    case = find(request, Case, pk)
    show_links(case)
    links = links_in(case).filter(**{name: one for name, one in [("status", status), ("strength", strength)] if one})
    return paging.page(request, AccountLink, links.exclude(IMPLIED) if status else links, *_ACCOUNTS)


@router.post("cases/{int:pk}/links/", response=AccountLink)
def decide_on_pair(request: HttpRequest, pk: int, body: Pair) -> AccountLink:
    """Merges or keeps apart any two accounts of the case, suggested or not."""
    pair = find(request, Case, pk).accounts.filter(pk__in=[body.first_id, body.second_id])
    if len(accounts := list(pair)) != 2:
        raise InputError("Choose two different accounts of this case.")
    return _decide(request, accounts[0], accounts[1], Status(body.status), body)


@router.get("links/{int:pk}/", response=AccountLink)
def get_link(request: HttpRequest, pk: int) -> AccountLink:
    show_links(find(request, Link, pk, "case").case)
    return AccountLink.of(find(request, Link, pk, *_ACCOUNTS))


@router.post("links/{int:pk}/merge/", response=AccountLink)
def merge_accounts(request: HttpRequest, pk: int, body: Reason | None = None) -> AccountLink:
    """Makes one provider of the two accounts."""
    return _decide(request, *_accounts(request, pk), Status.MERGED, body)


@router.post("links/{int:pk}/reject/", response=AccountLink)
def reject_link(request: HttpRequest, pk: int, body: Reason | None = None) -> AccountLink:
    """Records them as different people, who are not suggested again."""
    return _decide(request, *_accounts(request, pk), Status.REJECTED, body)


@router.post("links/{int:pk}/undo/", response=AccountLink)
def undo_decision(request: HttpRequest, pk: int, body: Reason | None = None) -> AccountLink:
    return _decide(request, *_accounts(request, pk), Status.SUGGESTED, body)


def _accounts(request: HttpRequest, pk: int) -> tuple[Account, Account]:
    link = find(request, Link, pk, "first__case", "second")
    return link.first, link.second


def _decide(request: HttpRequest, one: Account, other: Account, status: Status, reason: Reason | None) -> AccountLink:
    link = rule_on_pair(one, other, signed_in(request), status, reason.note.strip() if reason else "")
    return AccountLink.of(find(request, Link, link.pk, *_ACCOUNTS))
