"""The watchlist, what each upload brought for it, and the posts behind an alert."""

from django.contrib import messages
from django.db.models import Count, Max, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.defaultfilters import pluralize
from django.views.decorators.http import require_POST

from dashboard.models import Alert, Case, Identifier, Post, Provider, SavedSearch, Screening, Span, Watch
from dashboard.models.posts import IN_ORDER
from dashboard.search.substrings import containing
from dashboard.views.cards import cards_for, page_of_posts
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
from dashboard.watching import watches
from dashboard.watching.checking import read_list

_ALERTS_A_PAGE = 30


def watchlist(request: HttpRequest, pk: int) -> HttpResponse:
    case = find(request, Case, pk)
    alerts = case.alerts.select_related("watch__search", "upload__source", "seen_by").defer("posts", "watch__known")
    counts = case.alerts.aggregate(all=Count("pk"), unseen=Count("pk", filter=Q(seen_at=None)), last=Max("pk"))
    shown = alerts if "all" in request.GET else alerts.filter(seen_at=None)
    context = {
        "page": page_of(request, shown.order_by("-upload", "watch"), _ALERTS_A_PAGE),
        "counts": counts,
        "watch_count": case.watches.count(),
        "screening": Screening.objects.filter(upload__case=case, watches__gt=0).select_related("upload").last(),
    }
    return render(request, "watchlist.html", {"case": case, "tab": "watchlist", "subtab": "alerts", **context})


def watched(request: HttpRequest, pk: int) -> HttpResponse:
    case = find(request, Case, pk)
    if request.method == "POST":
        with telling_problems(request):
            _change_watchlist(request, case)
        return redirect("watched", case.pk)
    found = case.watches.select_related("account", "search", "made_by").defer("known")
    if query := parameter(request, "q"):
        found = found.filter(containing(query, "written", "note", "search__name"))
    context = {
        "page": page_of(request, found.order_by("kind", "-pk")),
        "query": query,
        "searches": case.saved_searches.filter(watches=None).order_by("name"),
    }
    return render(request, "watched.html", {"case": case, "tab": "watchlist", "subtab": "watched", **context})


def _change_watchlist(request: HttpRequest, case: Case) -> None:
    user = signed_in(request)
    if removed := posted(request, "remove"):
        every = case.watches.filter(kind=Watch.Kind.SELECTOR)
        watches.unwatch(case, user, every if removed == "selectors" else case.watches.filter(pk=whole_number(removed)))
    elif "search" in request.POST:
        watches.watch_search(find(request, SavedSearch, whole_number(posted(request, "search")), "case"), user)
    else:
        selectors = read_list(posted(request, "selectors"), files_given(request))
        added = watches.watch_selectors(case, user, selectors, posted(request, "note"))
        messages.info(request, f"Added {added:,} selector{pluralize(added)}. Uploads from now on are checked.")
        if unread := [one.written for one in selectors if not one.kind]:
            messages.error(request, f"Not understood, and left out: {len(unread):,}. The first: {unread[0][:80]}")


@require_POST
def watch_provider(request: HttpRequest, pk: int) -> HttpResponse:
    provider = find(request, Provider, pk, "case")
    with telling_problems(request):
        if "stop" in request.POST:
            watches.unwatch(provider.case, signed_in(request), watches.watches_of_provider(provider))
        else:
            watches.watch_provider(provider, signed_in(request))
    return redirect("profile", provider.pk)


@require_POST
def watch_identifier(request: HttpRequest, pk: int) -> HttpResponse:
    identifier = find(request, Identifier, pk, "case")
    with telling_problems(request):
        if "stop" in request.POST:
            watches.unwatch(identifier.case, signed_in(request), watches.watches_of_identifier(identifier))
        else:
            watches.watch_identifier(identifier, signed_in(request))
    return redirect("identifier", identifier.pk)


@require_POST
def mark_alerts(request: HttpRequest, pk: int) -> HttpResponse:
    case, user = find(request, Case, pk), signed_in(request)
    watches.mark_all_seen(case, user, whole_number(posted(request, "up_to")))
    watches.mark_alerts(case, user, [whole_number(posted(request, "seen"))])
    watches.mark_alerts(case, user, [whole_number(posted(request, "unseen"))], seen=False)
    return redirect("watchlist", case.pk)


def alert(request: HttpRequest, pk: int) -> HttpResponse:
    found = find(request, Alert, pk, "case", "watch__search", "upload__source", "seen_by")
    page = page_of_posts(request, Post.objects.filter(pk__in=found.posts).order_by(*IN_ORDER))
    identifiers = {finding.get("identifier") for finding in found.findings} - {None}
    spans = Span.objects.filter(post__in=[post.pk for post in page]).values_list("pk", "identifier")
    cards = cards_for(page, {pk for pk, identifier in spans if identifier in identifiers})
    return render(
        request, "alert.html", {"case": found.case, "tab": "watchlist", "alert": found, "page": page, **cards}
    )
