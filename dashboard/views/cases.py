"""The list of cases, and a case's members."""


from django.contrib import messages
from django.contrib.auth.models import User
from django.db.models import Count
from django.http import HttpRequest, HttpResponse, HttpResponseForbidden
from django.shortcuts import redirect, render

from dashboard.cases import own_case
from dashboard.models import Case
from dashboard.views.common import find, signed_in
from extraction.decoding import storable
from extraction.errors import InputError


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
