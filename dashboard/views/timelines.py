"""A provider's or an account's posts in order, and the posts behind one value of a profile."""

from bisect import bisect_left
from typing import Any

from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from dashboard.activity import activity_chart
from dashboard.models import Account, Post, Provider
from dashboard.models.posts import IN_ORDER
from dashboard.views.cards import POSTS_A_PAGE, cards_for, with_authors
from dashboard.views.common import find, page_of, parameter
from dashboard.views.profiles import find_provider, provider_context


def provider_timeline(request: HttpRequest, pk: int) -> HttpResponse:
    provider = find(request, Provider, pk, "case")
    posts = Post.objects.filter(account__provider=provider)
    if "offers" in request.GET:
        posts = posts.filter(is_offer=True)
    return _timeline(request, "timeline.html", posts, provider_context(provider) | {"subtab": "timeline"})


def account_timeline(request: HttpRequest, pk: int) -> HttpResponse:
    account = find(request, Account, pk, "case", "source")
    verdicts = account.verdicts.select_related("made_by").order_by("-pk")
    context = {"case": account.case, "tab": "accounts", "account": account, "verdicts": verdicts}
    return _timeline(request, "account.html", account.posts.all(), context)


def evidence(request: HttpRequest, pk: int, key: str) -> HttpResponse:
    provider = find_provider(request, pk)
    for label, claims in provider.profile.items():
        for claim in claims:
            if claim["key"] == key:
                page = page_of(
                    request, with_authors(Post.objects.filter(pk__in=claim["posts"])).order_by(*IN_ORDER), POSTS_A_PAGE
                )
                context = {"label": label, "claim": claim, "page": page, **cards_for(page, set(claim["spans"]))}
                return render(request, "evidence.html", provider_context(provider) | context)
    messages.info(request, "That value is no longer in this profile.")
    return redirect("profile", provider.pk)


def _timeline(request: HttpRequest, template: str, posts: QuerySet[Post], context: dict[str, Any]) -> HttpResponse:
    rows = list(posts.order_by(*IN_ORDER).values_list("pk", "date", "is_offer", "superseded"))
    # A click on the chart asks for the first post from a day on.
    if rows and (day := parameter(request, "from")):
        position = min(bisect_left(rows, day, key=lambda row: str(row[1] or "~")), len(rows) - 1)
        query = request.GET.copy()
        del query["from"]
        query["page"] = str(position // POSTS_A_PAGE + 1)
        return redirect(f"{request.path}?{query.urlencode()}#post-{rows[position][0]}")
    page = page_of(request, rows, POSTS_A_PAGE)
    shown = with_authors(Post.objects.filter(pk__in=[row[0] for row in page])).order_by(*IN_ORDER)
    chart = activity_chart([(date, is_offer) for _, date, is_offer, superseded in rows if not superseded])
    return render(request, template, context | {"page": page, "chart": chart, **cards_for(shown)})
