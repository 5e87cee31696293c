"""Posts, with their text and spans."""

from collections import defaultdict
from datetime import datetime
from typing import Any

from django.http import HttpRequest
from ninja import Query, Router
from pydantic import Field

from dashboard.api.paging import Page, Paging
from dashboard.api.shapes import FilePlace, Out, at
from dashboard.correcting.corrections import fingerprint
from dashboard.importing.origins import origins_of
from dashboard.marks import Marked, marked_posts
from dashboard.models import Account, Case, Post, Span
from dashboard.views.common import find

router = Router(tags=["Posts"])


class PostBrief(Out):
    id: int
    external_id: str = Field(description="The forum's own id.")
    source: str = at("thread.source.name", description="The forum.")
    thread_id: int
    title: str = at("thread.title")
    account_id: int | None
    author: str | None = at("account.name", default=None)
    date: datetime | None
    is_offer: bool


class Stretch(Out):
    start: int = Field(description="In Unicode code points, from 0.")
    end: int = Field(description="The first code point after it.")


class PostSpan(Stretch):
    part: Span.Part = Field(description="`title` indexes the title, the others the text.")
    region: str = Field(description="quote, signature, or empty for the author's own text.")
    words: str
    label: str
    value: str
    details: dict[str, Any]
    confidence: float
    tagger: str
    identifier_id: int | None


class PostRegion(Stretch):
    kind: str


class PostLink(Stretch):
    target: str


class PostDetail(PostBrief):
    case_id: int
    upload_id: int
    file: FilePlace
    opens_thread: bool
    superseded: bool = Field(description="Whether a later version of it is in the case.")
    languages: str
    text: str = Field(description="Without markup.")
    raw: str = Field(description="As it was in the file.")
    translation: str
    regions: list[PostRegion]
    links: list[PostLink]
    spans: list[PostSpan]
    revision: int = Field(description="A correction sends it back.")
    seen: str = Field(description="A correction sends it back.")


def posts_of(case: Case, ids: list[int]) -> list[PostDetail]:
    posts = Post.objects.select_related("thread__source", "account").order_by("pk").in_bulk(ids)
    # Before the spans: should an edit come between the two, the revision is out of date, and a correction is refused.
    marked = defaultdict(Marked, marked_posts(case, list(posts.values())))
    spans = defaultdict(list)
    for span in Span.objects.filter(post__in=list(posts)).order_by("post", "part", "start"):
        span.post = posts[span.post_id]
        spans[span.post_id].append(span)
    origins = origins_of(posts.values())
    return [
        PostDetail.of(
            post, file=origins[pk], spans=spans[pk], revision=marked[pk].revision, seen=fingerprint(spans[pk])
        )
        for pk, post in posts.items()
    ]


@router.get("cases/{int:pk}/posts/", response=Page[PostDetail])
def list_posts(request: HttpRequest, pk: int, paging: Query[Paging]) -> dict[str, Any]:
    """Every version of every post, in the order of import."""
    case = find(request, Case, pk)
    # With the depths named, SQLite reads only the start of each one's run in the index.
    ids, following = paging.ids(request, case.posts.filter(depth__in=Post.Depth.values))
    return {"items": posts_of(case, ids), "next": following}


@router.get("accounts/{int:pk}/posts/", response=Page[PostDetail])
def list_posts_of_account(request: HttpRequest, pk: int, paging: Query[Paging]) -> dict[str, Any]:
    account = find(request, Account, pk, "case")
    ids, following = paging.ids(request, account.posts.all())
    return {"items": posts_of(account.case, ids), "next": following}


@router.get("posts/{int:pk}/", response=PostDetail)
def get_post(request: HttpRequest, pk: int) -> PostDetail:
    return posts_of(find(request, Post, pk, "case").case, [pk])[0]
