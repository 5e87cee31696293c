"""Writing notes, tags and a status on a provider."""

from collections.abc import Callable
from functools import wraps

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from dashboard.models import Provider
from dashboard.notes import add_note, add_tags, remove_tag, set_status
from dashboard.views.common import find, signed_in, telling_problems
from extraction.errors import InputError


def _on_provider(change: Callable[[HttpRequest, Provider], None]) -> Callable[..., HttpResponse]:
    @require_POST
    @wraps(change)
    def view(request: HttpRequest, pk: int) -> HttpResponse:
        with telling_problems(request):
            change(request, find(request, Provider, pk, "case"))
            return redirect(reverse("profile", args=[pk]) + "#notes")
        return redirect("profile", pk)

    return view


@_on_provider
def note(request: HttpRequest, provider: Provider) -> None:
    accounts = {str(account.pk): account for account in provider.accounts.order_by("pk")}
    account = accounts.get(request.POST.get("account") or next(iter(accounts)))
    if not account:
        raise InputError("That account is no longer part of this provider.")
    add_note(account, signed_in(request), request.POST.get("text", ""))


@_on_provider
def tags(request: HttpRequest, provider: Provider) -> None:
    if "remove" in request.POST:
        remove_tag(provider, signed_in(request), request.POST["remove"])
    else:
        add_tags(provider, signed_in(request), request.POST.get("add", ""))


@_on_provider
def status(request: HttpRequest, provider: Provider) -> None:
    set_status(provider, signed_in(request), request.POST.get("status", ""))
