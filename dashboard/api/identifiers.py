"""Contacts and addresses, and who holds them."""

from datetime import datetime
from typing import Any

from django.http import HttpRequest
from ninja import Query, Router
from pydantic import Field

from dashboard.api.paging import Page, Paging
from dashboard.api.shapes import AccountName, Out, at
from dashboard.holders import CLAIMANTS_FIRST
from dashboard.holdings import GROUNDS
from dashboard.models import Case, Identifier
from dashboard.profiles import show_corrections
from dashboard.search.substrings import identifiers_like
from dashboard.views.common import find, parameter

router = Router(tags=["Identifiers"])
_FIRST_HOLDERS = 50


class IdentifierBrief(Out):
    id: int
    kind: str
    value: str = Field(description="Its one canonical spelling.")
    valid: bool = Field(description="False for a bad checksum.")
    claimants: int = Field(description="How many accounts give it as their own.")
    repeaters: int = Field(description="How many only repeat it.")


class Holder(Out):
    account: AccountName
    claims: bool = Field(description="False if the account only repeats it.")
    ground: str = Field(description="; ".join(f"{ground}: {meaning}" for ground, meaning in GROUNDS.items()))
    first_seen: datetime | None
    last_seen: datetime | None
    post_ids: list[int] = at("posts")


class IdentifierDetail(IdentifierBrief):
    case_id: int
    holders: list[Holder] = Field(description=f"The first {_FIRST_HOLDERS}, beginning with those who claim it.")


@router.get("cases/{int:pk}/identifiers/", response=Page[IdentifierBrief])
def list_identifiers(
    request: HttpRequest, pk: int, paging: Query[Paging], kind: str = "", q: str = ""
) -> dict[str, Any]:
    """`kind` is such as jabber, telegram, wallet or domain. `q` is part of a value, or a whole one in any spelling.

    It finds up to 5,000.
    """
    case = find(request, Case, pk)
    show_corrections(case)
    found = identifiers_like(case, parameter(request, "q")) if q else case.identifiers.all()
    return paging.page(request, IdentifierBrief, found.filter(kind=parameter(request, "kind")) if kind else found)


@router.get("identifiers/{int:pk}/", response=IdentifierDetail)
def get_identifier(request: HttpRequest, pk: int) -> IdentifierDetail:
    identifier = _current(request, pk)
    holders = identifier.holdings.select_related("account__source").order_by(*CLAIMANTS_FIRST)
    return IdentifierDetail.of(identifier, holders=list(holders[:_FIRST_HOLDERS]))


@router.get("identifiers/{int:pk}/holders/", response=Page[Holder])
def list_holders(request: HttpRequest, pk: int, paging: Query[Paging]) -> dict[str, Any]:
    return paging.page(request, Holder, _current(request, pk).holdings.all(), "account__source")


def _current(request: HttpRequest, pk: int) -> Identifier:
    identifier = find(request, Identifier, pk, "case")
    return find(request, Identifier, pk) if show_corrections(identifier.case) else identifier
