"""Threads, and a single post with its provenance."""

from django.db.models import Count, Max, Min, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from dashboard.correcting.history import history_of
from dashboard.importing.origins import origins_of
from dashboard.models import Case, Post, Thread
from dashboard.models.posts import IN_ORDER
from dashboard.views.cards import POSTS_A_PAGE, cards_for, page_of_posts
from dashboard.views.common import find, page_of


def thread_list(request: HttpRequest, pk: int) -> HttpResponse:
    case = find(request, Case, pk)
    if "all" in request.GET:
        page = page_of(request, case.threads.order_by("-pk").values_list("pk", flat=True))
    else:  # sorted here, or the database would walk every thread in order to find these few
        ids = Thread.objects.filter(starter__provider__case=case).values_list("pk", flat=True)
        page = page_of(request, sorted(ids, reverse=True))
    shown = Thread.objects.filter(pk__in=list(page)).select_related("source", "starter").order_by("-pk")
    posts = Post.objects.filter(thread__in=list(page)).values("thread")
    figures = posts.annotate(posts=Count("pk", filter=Q(superseded=False)), first=Min("date"), last=Max("date"))
    by_thread = {row["thread"]: row for row in figures}
    rows = [(thread, by_thread.get(thread.pk)) for thread in shown]
    return render(request, "threads.html", {"case": case, "tab": "threads", "page": page, "rows": rows})


def thread(request: HttpRequest, pk: int) -> HttpResponse:
    found = find(request, Thread, pk, "case", "source", "starter")
    page = page_of_posts(request, found.posts.order_by("-opens_thread", *IN_ORDER))
    context = {"case": found.case, "tab": "threads", "thread": found, "page": page, "in_thread": True}
    return render(request, "thread.html", context | cards_for(page))


def post_in_thread(request: HttpRequest, pk: int) -> HttpResponse:
    found = find(request, Post, pk)
    ids = Post.objects.filter(thread=found.thread_id).order_by("-opens_thread", *IN_ORDER).values_list("pk", flat=True)
    page = list(ids).index(found.pk) // POSTS_A_PAGE + 1
    return redirect(f"{reverse('thread', args=[found.thread_id])}?page={page}#post-{found.pk}")


def post(request: HttpRequest, pk: int) -> HttpResponse:
    found = find(request, Post, pk, "case", "thread__source", "account", "upload", "model")
    versions = Post.objects.filter(identity=found.identity).only("upload", "member", "line").order_by("pk")
    context: dict[str, object] = {
        "case": found.case,
        "tab": "threads",
        "post": found,
        "versions": list(origins_of(versions).items()),
    }
    context["member"] = found.upload.files.filter(number=found.member).first()
    sightings = list(found.sightings.order_by("pk")[:20])
    context["sightings"] = list(zip(sightings, origins_of(sightings).values(), strict=True))
    return render(request, "post.html", context | cards_for([found]) | {"edits": history_of(found)})
