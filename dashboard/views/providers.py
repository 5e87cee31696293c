"""The table of providers."""

from collections.abc import Callable
from typing import Any

from django.db.models import Count, Exists, Max, Min, OuterRef, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from dashboard.jobs.progress import progress_of, reading_jobs
from dashboard.models import Case, Job, Provider
from dashboard.profiles import show_corrections
from dashboard.views.common import find, page_of, parameter
from dashboard.wording import in_english
from extraction.lexicon import country_name

# A column's heading, its sort key (None comes last either way), and the direction of a first click.
_COLUMNS: dict[str, tuple[str, Callable[[Any], Any], str]] = {
    "name": ("Provider", lambda provider: provider.name.casefold(), ""),
    "services": (
        "Services",
        lambda provider: [claim["value"].casefold() for claim in provider.summary["services"]] or None,
        "",
    ),
    "countries": (
        "Countries",
        lambda provider: [country_name(code) for code in provider.summary["countries"]] or None,
        "",
    ),
    "price": ("Lowest monthly price", lambda provider: (provider.summary["lowest_price"] or {}).get("dollars"), ""),
    "abuse": ("Abuse allowed", lambda provider: len(provider.summary["abuse"]) or None, "-"),
    "contacts": ("Contacts", lambda provider: len(provider.summary["contacts"]) or None, "-"),
    "first": ("First seen", lambda provider: provider.summary["first_seen"], ""),
    "last": ("Last seen", lambda provider: provider.summary["last_seen"], "-"),
    "score": ("Score", lambda provider: provider.score, "-"),
}
_A_PAGE = 50


def providers(request: HttpRequest, pk: int) -> HttpResponse:
    case = find(request, Case, pk)
    show_corrections(case)
    # A provider has no summary until its job has built the profile.
    listed = case.providers.exclude(summary={}).defer("profile").order_by("name", "pk")
    rows = list(
        listed.annotate(
            score=Max("accounts__seller_score"),
            source=Min("accounts__source__name"),
            confirmed=Count("accounts", filter=Q(accounts__ruled_provider=True)),
        )
    )
    words = parameter(request, "q").casefold().split()
    found = [row for row in rows if not words or all(map(_searchable(row).__contains__, words))]
    order = request.GET.get("sort", "")
    order = order if order.removeprefix("-") in _COLUMNS else "-score"
    key = _COLUMNS[order.removeprefix("-")][1]
    ranked = sorted((row for row in found if key(row) is not None), key=key, reverse=order.startswith("-"))
    same_file = {"upload__sha256": OuterRef("upload__sha256"), "upload__source": OuterRef("upload__source")}
    redone = case.jobs.filter(state=Job.State.DONE, pk__gt=OuterRef("pk"), **same_file)
    context = {
        "case": case,
        "tab": "providers",
        "page": page_of(request, ranked + [row for row in found if key(row) is None], _A_PAGE),
        "total": len(rows),
        "columns": [_column(name, order) for name in _COLUMNS],
        "unfinished": progress_of(reading_jobs(case).exclude(state=Job.State.DONE).exclude(Exists(redone))),
        "has_uploads": case.uploads.exists(),
    }
    return render(request, "providers.html", context)


def _column(name: str, order: str) -> dict[str, str]:
    heading, _, first_direction = _COLUMNS[name]
    if order.removeprefix("-") != name:
        return {"heading": heading, "sort": first_direction + name}
    descending = order.startswith("-")
    return {
        "heading": heading,
        "sort": name if descending else f"-{name}",
        "sorted": "descending" if descending else "ascending",
    }


def _searchable(provider: Provider) -> str:
    summary = provider.summary
    values = [in_english("service", claim["value"], {}) for claim in (*summary["services"], *summary["abuse"])]
    contacts = [contact["value"] for contact in summary["contacts"]]
    return " ".join([provider.name, *values, *contacts, *map(country_name, summary["countries"])]).casefold()
