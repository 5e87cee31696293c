"""The overview of a case."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from dashboard.jobs.progress import reading_jobs
from dashboard.models import Case, Job
from dashboard.overview.counting import TOTAL
from dashboard.overview.market import Market
from dashboard.overview.posts import post_charts
from dashboard.overview.tallies import post_counts
from dashboard.profiles import show_corrections
from dashboard.views.common import find


def overview(request: HttpRequest, pk: int) -> HttpResponse:
    case = find(request, Case, pk)
    show_corrections(case)
    running = reading_jobs(case).filter(state=Job.State.ACTIVE).exists()
    counts, market = post_counts(case, while_busy=running), Market(case)
    of_all = request.GET.get("posts") == "all" or not counts.offers[TOTAL]
    pages = market.pages
    context = {
        "case": case,
        "tab": "overview",
        "running": running,
        "providers": len(market.lifetimes),
        "posts": counts.posts[TOTAL],
        "offers": counts.offers[TOTAL],
        "levels": market.levels(),
        "market": market.charts(),
        "of_all": of_all,
        "post_charts": post_charts(counts.posts, "Posts", pages.posts)
        if of_all
        else post_charts(counts.offers, "Offers", pages.offers),
    }
    return render(request, "overview.html", context)
