"""Saving a search under a name."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from dashboard import audit
from dashboard.models import Case, SavedSearch
from dashboard.search.filters import PROVIDERS
from dashboard.search.saved import save_search
from dashboard.views.common import find, signed_in, telling_problems


@require_POST
def save(request: HttpRequest, pk: int) -> HttpResponse:
    case = find(request, Case, pk)
    name, scope, query = (request.POST.get(field, "") for field in ("name", "scope", "query"))
    with telling_problems(request):
        messages.success(request, f"Saved as “{save_search(case, name, scope, query)}”.")
    return _back(case.pk, scope, query)


@require_POST
def delete(request: HttpRequest, pk: int) -> HttpResponse:
    saved = find(request, SavedSearch, pk, "case")
    saved.delete()
    audit.record(saved.case, signed_in(request), "delete-search", name=saved.name)
    messages.success(request, f"Deleted the saved search “{saved}”. These were its filters.")
    return _back(saved.case_id, saved.scope, saved.query)


def _back(case: int, scope: str, query: str) -> HttpResponse:
    return redirect(f"{reverse('providers' if scope == PROVIDERS else 'search', args=[case])}?{query[:8000]}")
