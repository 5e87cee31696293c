"""The search for posts, in one case or in all of the user's."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from dashboard.models import Case
from dashboard.profiles import show_corrections
from dashboard.search.engine import AllOf
from dashboard.search.facts import identifier_key
from dashboard.search.filters import POSTS, read_filters
from dashboard.search.hits import hits_of
from dashboard.search.names import find_accounts, find_threads
from dashboard.search.panel import Panel
from dashboard.search.posts import MOST_LISTED, NEWEST, OLDEST, RELEVANCE, PostSearch
from dashboard.views.common import find, page_of

_A_PAGE, _NAMES, _CASES_A_PAGE, _HITS_A_CASE = 20, 5, 10, 3


def search(request: HttpRequest, pk: int) -> HttpResponse:
    case = find(request, Case, pk)
    show_corrections(case)
    found = PostSearch(case, read_filters(case, request.GET, POSTS))
    orders = [RELEVANCE] * bool(found.query.wanted) + [NEWEST, OLDEST]
    order = request.GET["sort"] if request.GET.get("sort") in orders else orders[0]
    counts, panel = found.counts(), Panel(case, POSTS, request.GET, found.filters)
    panel.count(counts.general, counts.step, counts.stated, counts.stated_step)
    page = page_of(request, found.listed(order), _A_PAGE)
    context = {
        "case": case,
        "tab": "search",
        "panel": panel,
        "query": found.query,
        "counts": counts,
        "orders": orders,
        "order": order,
        "page": page,
        "hits": hits_of(found, list(page)),
        "listed_in_part": page.paginator.count == MOST_LISTED < counts.total,
        "named": _named(found) if page.number == 1 else {},
    }
    return render(request, "search/posts.html", context)


def search_all(request: HttpRequest) -> HttpResponse:
    page = page_of(request, Case.objects.visible_to(request.user).order_by("-pk"), _CASES_A_PAGE)
    results = []
    for case in page if request.GET.get("q", "").strip() else []:
        find(request, Case, case.pk)  # so that the search is in this case's audit log
        found = PostSearch(case, read_filters(case, request.GET, POSTS))
        ids = found.listed(RELEVANCE)
        hits = hits_of(found, ids[:_HITS_A_CASE])
        results.append((case, len(ids), hits, _named(found)))
    results.sort(key=lambda result: not result[1])
    return render(request, "search/everywhere.html", {"page": page, "results": results, "most": MOST_LISTED})


def _named(found: PostSearch) -> dict[str, Any]:
    """What else than posts the words name."""
    case, query = found.case, found.query
    if not query.wanted:
        return {}
    keys = [identifier_key(*reading) for reading in query.identifiers]
    named = {
        "identifiers": list(case.identifiers.filter(key__in=keys).order_by("-claimants", "pk")),
        "accounts": find_accounts(case, found.filters.q, _NAMES),
        "threads": find_threads(case, AllOf(tuple(query.wanted), tuple(query.unwanted)), _NAMES),
    }
    return named if any(named.values()) else {}
