"""Accounts by how much they look like sellers, and a person's verdict on one."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from dashboard.models import Account, Case
from dashboard.models.links import LONGEST_NOTE
from dashboard.rulings import rule_on_account
from dashboard.search.substrings import accounts_like
from dashboard.views.common import find, page_of, parameter, posted, signed_in

_VERDICTS = {
    "provider": (True, "is now listed as a provider"),
    "not-provider": (False, "is no longer listed as a provider"),
    "undo": (None, "is judged by its score again"),
}


def account_list(request: HttpRequest, pk: int) -> HttpResponse:
    case = find(request, Case, pk)
    query = parameter(request, "q")
    page = page_of(request, accounts_like(case.accounts.all(), query))
    return render(request, "accounts.html", {"case": case, "tab": "accounts", "page": page, "query": query})


@require_POST
def verdict(request: HttpRequest, pk: int) -> HttpResponse:
    account = find(request, Account, pk, "case")
    if request.POST.get("verdict") not in _VERDICTS:
        return HttpResponseBadRequest("Choose a verdict.")
    is_provider, outcome = _VERDICTS[request.POST["verdict"]]
    rule_on_account(account, signed_in(request), is_provider, posted(request, "note")[:LONGEST_NOTE])
    messages.success(request, f"{account.name} {outcome}.")
    return redirect("account", account.pk)
