"""A provider's or an account's posts in order, and the posts behind one value of a profile."""

from bisect import bisect_left
from typing import Any, NamedTuple

from django.contrib import messages
from django.db import connection
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from dashboard.activity import activity_chart
from dashboard.bulk import among
from dashboard.changes.differences import Piece, abridged, word_differences
from dashboard.changes.records import Entry
from dashboard.changes.timeline import Row, entries_of, folded, is_change
from dashboard.models import Account, Post
from dashboard.models.posts import IN_ORDER
from dashboard.views.cards import POSTS_A_PAGE, Card, cards_for, page_of_posts, with_authors
from dashboard.views.common import find, page_of, parameter, whole_number
from dashboard.views.profiles import find_provider, provider_context


class Note(NamedTuple):
    """What the timeline says above a post, or in place of a run of bumps."""

    row: Row
    entry: Entry
    previous: Post | None
    differences: list[Piece]


def provider_timeline(request: HttpRequest, pk: int) -> HttpResponse:
    provider = find_provider(request, pk)
    posts, entries = Post.objects.filter(account__provider=provider), entries_of(provider)
    if "offers" in request.GET:
        posts = posts.filter(is_offer=True)
    context = provider_context(provider) | {
        "subtab": "timeline",
        "change_count": sum(map(is_change, entries.values())),
        "bump_count": sum("bump" in entry for entry in entries.values()),
    }
    return _timeline(request, "timeline.html", posts, context, entries)


def account_timeline(request: HttpRequest, pk: int) -> HttpResponse:
    account = find(request, Account, pk, "case", "source")
    verdicts = account.verdicts.select_related("made_by").order_by("-pk")
    context = {"case": account.case, "tab": "accounts", "account": account, "verdicts": verdicts}
    return _timeline(request, "account.html", account.posts.all(), context, {})


def evidence(request: HttpRequest, pk: int, key: str) -> HttpResponse:
    provider = find_provider(request, pk)
    for label, claims in provider.profile.items():
        for claim in claims:
            if claim["key"] == key:
                page = page_of_posts(request, Post.objects.filter(pk__in=among(claim["posts"])).order_by(*IN_ORDER))
                context = {"label": label, "claim": claim, "page": page, **cards_for(page, set(claim["spans"]))}
                return render(request, "evidence.html", provider_context(provider) | context)
    messages.info(request, "That value is no longer in this profile.")
    return redirect("profile", provider.pk)


def _timeline(
    request: HttpRequest, template: str, posts: QuerySet[Post], context: dict[str, Any], entries: dict[int, Entry]
) -> HttpResponse:
    # As the driver gives them: Django's converters would take most of the time of a page of 30,000 posts.
    query = posts.order_by(*IN_ORDER).values_list("pk", "date", "is_offer", "superseded").query
    with connection.cursor() as cursor:
        every = cursor.execute(*query.sql_with_params()).fetchall()
    rows = [Row(pk, date) for pk, date, _, _ in every]
    if "changes" in request.GET:
        rows = [row for row in rows if is_change(entries.get(row.post, {}))]
    elif entries and "bumps" not in request.GET:
        rows = folded(rows, entries)
    if rows and (parameter(request, "from") or parameter(request, "at")):
        return _go_to(request, rows)
    page = page_of(request, rows, POSTS_A_PAGE)
    cards = cards_for(with_authors(Post.objects.filter(pk__in=[row.post for row in page])).order_by(*IN_ORDER))
    cards["cards"] = _with_notes(cards["cards"], list(page), entries)
    chart = activity_chart([(date, is_offer) for _, date, is_offer, superseded in every if not superseded])
    return render(request, template, context | {"page": page, "chart": chart, **cards})


def _go_to(request: HttpRequest, rows: list[Row]) -> HttpResponse:
    """To the post named by `at`, or, after a click on the chart, to the first from a day on."""
    wanted = whole_number(parameter(request, "at"))
    position = next((position for position, row in enumerate(rows) if row.post == wanted), 0)
    if day := parameter(request, "from"):
        position = min(bisect_left(rows, day, key=lambda row: str(row.last_date or row.date or "~")), len(rows) - 1)
    query = request.GET.copy()
    for name in ("from", "at"):
        query.pop(name, None)
    query["page"] = str(position // POSTS_A_PAGE + 1)
    return redirect(f"{request.path}?{query.urlencode()}#post-{rows[position].post}")


def _with_notes(cards: list[Card], rows: list[Row], entries: dict[int, Entry]) -> list[Card]:
    by_post = {row.post: row for row in rows}
    earlier = Post.objects.in_bulk([entries.get(row.post, {}).get("previous", 0) for row in rows])
    noted = []
    for card in cards:
        if entry := entries.get(card.post.pk):
            row, previous = by_post[card.post.pk], earlier.get(entry.get("previous", 0))
            pieces = word_differences(previous.text, card.post.text) if previous and not row.bumps else []
            card = card._replace(note=Note(row, entry, previous, abridged(pieces)))
        noted.append(card)
    return noted
