"""Posts made ready for `parts/posts.html`."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from typing import Any, NamedTuple

from django.core.paginator import Page
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.safestring import SafeString

from dashboard.correcting.corrections import fingerprint
from dashboard.correcting.palette import palette
from dashboard.highlight import highlight
from dashboard.marks import Marked, marked_posts
from dashboard.models import Post, Span
from dashboard.views.common import page_of
from dashboard.wording import LABEL_NAMES, label_name

POSTS_A_PAGE = 20


class Card(NamedTuple):
    post: Post
    title: SafeString
    body: SafeString
    marked: Marked
    fingerprint: str
    # On a provider's timeline, its `timelines.Note`.
    note: Any = None


def with_authors(posts: QuerySet[Post]) -> QuerySet[Post]:
    return posts.select_related("thread", "account")


def page_of_posts(request: HttpRequest, ordered: QuerySet[Post]) -> Page[Post]:
    """Sorts the ids alone, since sorting whole posts would read every one."""
    page = page_of(request, ordered.values_list("pk", flat=True), POSTS_A_PAGE)
    posts = with_authors(Post.objects.all()).in_bulk(ids := list(page))
    page.object_list = [posts[pk] for pk in ids if pk in posts]
    return page


def cards_for(posts: Iterable[Post], hits: Collection[int] = (), identifier: int | None = None) -> dict[str, Any]:
    """The cards and their legend. The spans in `hits`, or those of the identifier, stand out."""
    posts = list(posts)
    # Before the spans: should an edit come between the two, the page is out of date by its revision, and says so.
    marked = defaultdict(Marked, marked_posts(posts[0].case, posts) if posts else {})
    spans = list(Span.objects.filter(post__in=[post.pk for post in posts]))
    if identifier:
        hits = {span.pk for span in spans if span.identifier_id == identifier}
    by_part: defaultdict[tuple[int, bool], list[Span]] = defaultdict(list)
    for span in spans:
        by_part[span.post_id, span.part == Span.Part.TITLE].append(span)
    counts = Counter(span.label for span in spans)
    return {
        "cards": [
            Card(
                post,
                highlight(post.thread.title, by_part[post.pk, True], hits, edits=marked[post.pk].edits),
                highlight(post.text, by_part[post.pk, False], hits, post.regions, post.links, marked[post.pk].edits),
                marked[post.pk],
                fingerprint(by_part[post.pk, False]),
            )
            for post in posts
        ],
        "legend": [
            (label, label_name(label), counts[label])
            for label in dict.fromkeys([*LABEL_NAMES, *sorted(counts)])
            if counts[label]
        ],
        "palette": palette(posts[0].case_id, counts) if posts else [],
    }
