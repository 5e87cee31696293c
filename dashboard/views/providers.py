"""The table of providers."""

from typing import Any

from django.db.models import Count, Exists, Max, Min, OuterRef, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from dashboard.jobs.progress import progress_of, reading_jobs
from dashboard.models import Case, Job, ProviderEntry
from dashboard.profiles import show_corrections
from dashboard.search.facts import Fact
from dashboard.search.filters import PROVIDERS, read_filters
from dashboard.search.panel import Panel
from dashboard.search.providers import COLUMNS, USUAL_ORDER, ProviderSearch
from dashboard.views.common import find, page_of

_A_PAGE = 50
_BULLETPROOF = Fact("bulletproof", "bulletproof")


def providers(request: HttpRequest, pk: int) -> HttpResponse:
    case = find(request, Case, pk)
    show_corrections(case)
    filters = read_filters(case, request.GET, PROVIDERS)
    search, panel = ProviderSearch(case, filters), Panel(case, PROVIDERS, request.GET, filters)
    order = request.GET.get("sort", "")
    order = order if order.removeprefix("-") in COLUMNS else USUAL_ORDER
    ids, tally = search.listed(order)
    panel.count(tally)
    page = page_of(request, ids, _A_PAGE)
    page.object_list = _rows(search, panel, list(page))
    same_file = {"upload__sha256": OuterRef("upload__sha256"), "upload__source": OuterRef("upload__source")}
    redone = case.jobs.filter(state=Job.State.DONE, pk__gt=OuterRef("pk"), **same_file)
    context = {
        "case": case,
        "tab": "providers",
        "page": page,
        "panel": panel,
        "total": ProviderEntry.objects.filter(case=case).count(),
        "columns": [_column(name, order) for name in COLUMNS],
        "unfinished": progress_of(reading_jobs(case).exclude(state=Job.State.DONE).exclude(Exists(redone))),
        "has_uploads": case.uploads.exists(),
    }
    return render(request, "providers.html", context)


def _column(name: str, order: str) -> dict[str, str]:
    heading, _, first_direction = COLUMNS[name]
    if order.removeprefix("-") != name:
        return {"heading": heading, "sort": first_direction + name}
    descending = order.startswith("-")
    return {
        "heading": heading,
        "sort": name if descending else f"-{name}",
        "sorted": "descending" if descending else "ascending",
    }


def _rows(search: ProviderSearch, panel: Panel, ids: list[int]) -> list[Any]:
    rows: dict[int, Any] = (
        search.case.providers.defer("profile")
        .annotate(
            score=Max("accounts__seller_score"),
            source=Min("accounts__source__name"),
            confirmed=Count("accounts", filter=Q(accounts__ruled_provider=True)),
        )
        .in_bulk(ids)
    )
    filters, prices = search.filters, search.lowest_prices(ids)
    evidence = dict(ProviderEntry.objects.filter(pk__in=ids if filters.required else []).values_list("pk", "evidence"))
    marks = dict(ProviderEntry.objects.filter(pk__in=ids).values_list("pk", "marks"))
    for pk, row in rows.items():
        row.is_bulletproof = _BULLETPROOF.mark in marks.get(pk, "")
        row.standing, row.price = search.standings[pk], (price := prices.get(pk))
        row.monthly = price and filters.rates.convert(price.amount, price.currency, price.day, filters.currency)
        row.matches = [
            (panel.describe(fact), _evidence_url(pk, cited))
            for fact in filters.required
            if (cited := evidence.get(pk, {}).get(fact.mark))
        ]
    return [rows[pk] for pk in ids if pk in rows]


def _evidence_url(provider: int, cited: str | int) -> str:
    return (
        reverse("identifier", args=[cited]) if isinstance(cited, int) else reverse("evidence", args=[provider, cited])
    )
