"""Accounts by how much they look like sellers, and a person's verdict on one."""

from django.contrib import messages
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from dashboard.jobs.tasks import dispatch
from dashboard.models import Account, Case, Job
from dashboard.providers import record_verdict
from dashboard.views.common import find, page_of, parameter, posted, signed_in

_VERDICTS = {
    "provider": (True, "is now listed as a provider"),
    "not-provider": (False, "is no longer listed as a provider"),
    "undo": (None, "is judged by its score again"),
}


def account_list(request: HttpRequest, pk: int) -> HttpResponse:
    case = find(request, Case, pk)
    query = parameter(request, "q")
    page = page_of(request, accounts_named(case.accounts.all(), query))
    return render(request, "accounts.html", {"case": case, "tab": "accounts", "page": page, "query": query})


def accounts_named(accounts: QuerySet[Account], query: str) -> QuerySet[Account]:
    if query:
        # SQLite folds the case of Latin letters only.
        spellings = {query} if query.isascii() else {query, query.lower(), query.upper(), query.capitalize()}
        accounts = accounts.filter(Q(*(("name__icontains", spelling) for spelling in spellings), _connector=Q.OR))
    return accounts.prefetch_related("source").order_by("-seller_score", "pk")


@require_POST
def verdict(request: HttpRequest, pk: int) -> HttpResponse:
    account = find(request, Account, pk, "case")
    if request.POST.get("verdict") not in _VERDICTS:
        return HttpResponseBadRequest("Choose a verdict.")
    is_provider, outcome = _VERDICTS[request.POST["verdict"]]
    record_verdict(account, signed_in(request), is_provider, posted(request, "note")[:1000])
    # The account's remaining posts are read in the background.
    dispatch(Job.objects.create(case=account.case).pk)
    messages.success(request, f"{account.name} {outcome}.")
    return redirect("account", account.pk)
