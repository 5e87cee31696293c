"""The table of exchange rates."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from dashboard.models import Case, Rate
from dashboard.search.rate_changes import remove_rate, set_rate
from dashboard.search.rates import Rates
from dashboard.views.common import find, parameter, signed_in, telling_problems


def rates(request: HttpRequest, pk: int) -> HttpResponse:
    case = find(request, Case, pk)
    if request.method == "POST":
        currency, day, figure, way = (request.POST.get(name, "") for name in ("currency", "day", "figure", "way"))
        with telling_problems(request):
            set_rate(case, signed_in(request), currency, day, figure, per_dollar=way == "per_dollar")
            messages.success(request, "Saved. Prices nearest to that day now go by this rate.")
            return redirect(f"{request.path}?currency={currency.strip().upper()}")
    table = Rates(case).table
    shown = parameter(request, "currency") if parameter(request, "currency") in table else "RUB"
    context = {
        "case": case,
        "tab": "providers",
        "currencies": sorted(table),
        "shown": shown,
        "rates": table[shown][::-1],
    }
    return render(request, "search/rates.html", context)


@require_POST
def remove(request: HttpRequest, pk: int) -> HttpResponse:
    rate = find(request, Rate, pk, "case")
    remove_rate(rate, signed_in(request))
    return redirect(reverse("rates", args=[rate.case_id], query={"currency": rate.currency}))
