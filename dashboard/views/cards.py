"""Posts made ready for `post_card.html`."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.utils.safestring import SafeString

from dashboard.highlight import highlight
from dashboard.models import Post, Span
from dashboard.wording import LABEL_NAMES, label_name

POSTS_A_PAGE = 20


class Card(NamedTuple):
    post: Post
    title: SafeString
    body: SafeString


def with_authors(posts: QuerySet[Post]) -> QuerySet[Post]:
    return posts.select_related("thread", "account")


def cards_for(posts: Iterable[Post], hits: Collection[int] = (), identifier: int | None = None) -> dict[str, Any]:
    """The cards and their legend. The spans in `hits`, or those of the identifier, stand out."""
    posts = list(posts)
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
                highlight(post.thread.title, by_part[post.pk, True], hits),
                highlight(post.text, by_part[post.pk, False], hits, post.regions, post.links),
            )
            for post in posts
        ],
        "legend": [
            (label, label_name(label), counts[label])
            for label in dict.fromkeys([*LABEL_NAMES, *sorted(counts)])
            if counts[label]
        ],
    }
