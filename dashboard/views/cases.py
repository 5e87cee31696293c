"""The list of cases."""

from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from dashboard.cases import own_case
from dashboard.models import Case
from dashboard.views.common import signed_in, telling_problems


def case_list(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        with telling_problems(request):
            return redirect("uploads", own_case(signed_in(request), request.POST.get("name", "")).pk)
    cases = Case.objects.visible_to(request.user).annotate(provider_count=Count("providers"))
    return render(
        request, "cases.html", {"cases": cases.select_related("owner").prefetch_related("sources").order_by("-pk")}
    )
