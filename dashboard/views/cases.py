"""The list of cases."""

from django.contrib import messages
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from dashboard.cases import own_case
from dashboard.models import Case
from dashboard.views.common import signed_in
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
