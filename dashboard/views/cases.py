"""The list of cases, and a case's members."""

from pathlib import Path

from django.contrib import messages
from django.contrib.auth.models import User
from django.db.models import Count
from django.http import HttpRequest, HttpResponse, HttpResponseForbidden
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from dashboard.cases import own_case
from dashboard.jobs.tasks import dispatch
from dashboard.models import Case
from dashboard.readers.export import survey
from dashboard.uploads import accept_upload
from dashboard.views.common import find, signed_in
from extraction.decoding import storable
from extraction.errors import InputError

DEMO_EXPORT = Path(__file__).parent.parent / "demo" / "stoyka.csv"
DEMO_CASE = "Demo (fictional)"


def case_list(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        try:
            return redirect("uploads", own_case(signed_in(request), request.POST.get("name", "")).pk)
        except InputError as error:
            messages.error(request, str(error))
    cases = Case.objects.visible_to(request.user).annotate(provider_count=Count("providers"))
    return render(
        request, "cases.html", {"cases": cases.select_related("owner").prefetch_related("sources").order_by("-pk")}
    )


@require_POST
def load_demo(request: HttpRequest) -> HttpResponse:
    case = own_case(signed_in(request), DEMO_CASE)
    dispatch(accept_upload(case, signed_in(request), survey(DEMO_EXPORT, DEMO_EXPORT.name), DEMO_EXPORT.name).pk)
    return redirect("providers", case.pk)


def members(request: HttpRequest, pk: int) -> HttpResponse:
    case = find(request, Case, pk, "owner")
    if request.method != "POST":
        return render(
            request, "members.html", {"case": case, "tab": "members", "members": case.members.order_by("username")}
        )
    if case.owner != request.user:
        return HttpResponseForbidden("Only the case's owner chooses its members.")
    name = storable(request.POST.get("name", "")).strip()
    user = User.objects.filter(username=name, is_active=True).first()
    if not user:
        messages.error(request, f"There is no user named {name}. An operator adds one with the adduser command.")
    elif "remove" not in request.POST:
        case.members.add(user)
    elif user != case.owner:
        case.members.remove(user)
    return redirect("members", case.pk)
