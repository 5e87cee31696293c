"""A case's reference lists, and what is on them."""

from datetime import date

from django.contrib import messages
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from dashboard.holders import holders_of
from dashboard.models import Case, ListMatch, ReferenceList
from dashboard.profiles import show_corrections
from dashboard.views.common import (
    files_given,
    find,
    page_of,
    parameter,
    posted,
    signed_in,
    telling_problems,
    whole_number,
)
from dashboard.watching.lists.listings import catch_up, how_matched, in_order
from dashboard.watching.lists.loading import date_list, load_list, remove_list
from extraction.errors import InputError

_MATCHES_A_PAGE = 50


def lists(request: HttpRequest, pk: int) -> HttpResponse:
    case = find(request, Case, pk)
    if request.method == "POST":
        with telling_problems(request):
            _load(request, case)
        return redirect("lists", case.pk)
    show_corrections(case)
    catch_up(case)
    loaded = list(case.reference_lists.select_related("loaded_by").order_by("is_routing", "name", "pk"))
    counts = dict(
        ListMatch.objects.filter(reference_list__in=loaded).values_list("reference_list").annotate(Count("pk"))
    )
    chosen = next((one for one in loaded if one.pk == whole_number(parameter(request, "list"))), None)
    shown = [chosen] if chosen else [one for one in loaded if not one.is_routing]
    page = page_of(request, in_order(ListMatch.objects.filter(reference_list__in=shown)), _MATCHES_A_PAGE)
    holders = holders_of({match.identifier_id for match in page})
    context = {
        "lists": [(one, counts.get(one.pk, 0)) for one in loaded],
        "chosen": chosen,
        "page": page,
        "matches": [(match, how_matched(match), holders[match.identifier_id]) for match in page],
    }
    return render(request, "lists.html", {"case": case, "tab": "lists", **context})


def _load(request: HttpRequest, case: Case) -> None:
    replacing = case.reference_lists.filter(pk=whole_number(posted(request, "replace"))).first()
    day = _date(request) if posted(request, "date") else None
    loaded = load_list(case, signed_in(request), files_given(request), posted(request, "name"), day, replacing)
    asking = "" if loaded.date else " The file states no date: enter it below."
    messages.info(request, f"Loaded {loaded.name}.{asking}")


@require_POST
def change_list(request: HttpRequest, pk: int) -> HttpResponse:
    found = find(request, ReferenceList, pk, "case")
    with telling_problems(request):
        if "remove" in request.POST:
            remove_list(found, signed_in(request))
        else:
            date_list(found, signed_in(request), _date(request))
    return redirect("lists", found.case_id)


def _date(request: HttpRequest) -> date:
    try:
        return date.fromisoformat(posted(request, "date"))
    except ValueError:
        raise InputError("Give the list's date as year-month-day, such as 2024-03-31.") from None
