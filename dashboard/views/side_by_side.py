"""Providers side by side."""

from django.db.models import Min
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from dashboard.bulletproof import indicator
from dashboard.lexicon.terms import CaseTerms
from dashboard.models import Case
from dashboard.notes import standings
from dashboard.profiles import show_corrections
from dashboard.quotes import quote_claims
from dashboard.search.rates import Rates
from dashboard.side_by_side import MOST_COMPARED, compare
from dashboard.views.common import find

_MOST_SIGNS = 3


def side_by_side(request: HttpRequest, pk: int) -> HttpResponse:
    case = find(request, Case, pk)
    show_corrections(case)
    listed = case.providers.exclude(summary={}).annotate(source=Min("accounts__source__name"))
    choices = {str(row["pk"]): row for row in listed.values("pk", "name", "source")}
    asked = [int(one) for one in dict.fromkeys(request.GET.getlist("provider")) if one in choices]
    found = case.providers.prefetch_related("accounts__source").in_bulk(asked[:MOST_COMPARED])
    providers = [found[one] for one in asked if one in found]
    terms, standing = CaseTerms(case), standings(case)
    indicators = [indicator(provider.profile, terms) for provider in providers]
    signs = [(one.signs or one.counter_signs)[:_MOST_SIGNS] for one in indicators]
    quotes = quote_claims(case, [sign.claim for column in signs for sign in column])
    columns = [
        {
            "provider": provider,
            "standing": standing[provider.pk],
            "indicator": stance,
            "signs": [(sign, quotes.get(sign.claim["spans"][0])) for sign in its_signs],
            "others": [other.pk for other in providers if other != provider],
        }
        for provider, stance, its_signs in zip(providers, indicators, signs, strict=True)
    ]
    context = {
        "case": case,
        "tab": "overview",
        "columns": columns,
        "rows": compare(providers, Rates(case)),
        "choices": sorted(
            (row for row in choices.values() if row["pk"] not in found), key=lambda row: row["name"].casefold()
        ),
        "most": MOST_COMPARED,
        "left_out": len(asked) - len(providers),
    }
    return render(request, "side_by_side.html", context)
