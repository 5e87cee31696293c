"""Accounts, and a person's verdict on one."""

from datetime import datetime
from typing import Any

from django.http import HttpRequest
from ninja import Query, Router
from pydantic import Field, StrictBool

from dashboard.api.jobs import JobProgress, jobs_of
from dashboard.api.paging import Page, Paging
from dashboard.api.shapes import AccountName, In, Out, Text, at
from dashboard.models import Account, Case
from dashboard.models.links import LONGEST_NOTE
from dashboard.rulings import rule_on_account
from dashboard.search.substrings import accounts_like
from dashboard.views.common import find, parameter, signed_in

router = Router(tags=["Accounts"])


class AccountRow(AccountName):
    case_id: int
    role: str = Field(description="seller, buyer or other.")
    seller_score: float
    post_count: int
    ruled_provider: bool | None = Field(description="The standing verdict. Null leaves it to the score.")


class Verdict(Out):
    is_provider: bool | None
    note: str
    made_by: str = at("made_by.username")
    made_at: datetime


class AccountDetail(AccountRow):
    reasons: list[dict[str, Any]] = Field(description="The posts behind its score.")
    verdicts: list[Verdict]


class NewVerdict(In):
    is_provider: StrictBool | None = Field(description="Null undoes the verdict.")
    note: Text = Field("", max_length=LONGEST_NOTE)


class Ruling(Out):
    account: AccountRow
    job: JobProgress = Field(description="It reads the account's remaining posts.")


@router.get("cases/{int:pk}/accounts/", response=Page[AccountRow])
def list_accounts(request: HttpRequest, pk: int, paging: Query[Paging], q: str = "") -> dict[str, Any]:
    """`q` is part of a name."""
    accounts = accounts_like(find(request, Case, pk).accounts.all(), parameter(request, "q"))
    return paging.page(request, AccountRow, accounts.prefetch_related(None), "source")


@router.get("accounts/{int:pk}/", response=AccountDetail)
def get_account(request: HttpRequest, pk: int) -> AccountDetail:
    account = find(request, Account, pk, "source")
    return AccountDetail.of(account, verdicts=list(account.verdicts.select_related("made_by").order_by("pk")))


@router.post("accounts/{int:pk}/verdict/", response=Ruling)
def give_verdict(request: HttpRequest, pk: int, body: NewVerdict) -> Ruling:
    """Says whether the account is a provider, whatever its score."""
    account = find(request, Account, pk, "case")
    job = rule_on_account(account, signed_in(request), body.is_provider, body.note.strip())
    account.refresh_from_db()
    return Ruling(account=AccountRow.of(account), job=jobs_of([job.pk])[0])
