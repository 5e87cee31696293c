"""Who corrected what, and when."""

from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import Count, Min, Q, QuerySet

from dashboard.models import Correction, Edit, Post

_MOST_OF_A_POST = 100


class Entry(NamedTuple):
    edit: Edit
    # The first of the posts that it was made on, and how many others there are.
    post: Post | None
    others: int


def who_and_when(edit: Edit) -> str:
    return f"{edit.made_by.username}, {edit.made_at:%Y-%m-%d %H:%M} UTC"


def newest_first(edits: QuerySet[Edit]) -> QuerySet[Edit]:
    """An undoing is told with the edit that it undoes."""
    return edits.filter(undoes=None).select_related("made_by", "undoing__made_by").order_by("-pk")


def entries_for(edits: Iterable[Edit]) -> list[Entry]:
    edits = list(edits)
    rows = Correction.objects.filter(edit__in=edits).values_list("edit")
    reach = {edit: (first, count) for edit, first, count in rows.annotate(Min("post"), Count("post", distinct=True))}
    posts = Post.objects.only("external_id").in_bulk([first for first, _ in reach.values()])
    found = {edit: (posts[first], count - 1) for edit, (first, count) in reach.items()}
    return [Entry(edit, *found.get(edit.pk, (None, 0))) for edit in edits]


def history_of(post: Post) -> list[Entry]:
    """With the edits to its reposts and other versions, as those carry over to it."""
    related = Correction.objects.filter(Q(post__digest=post.digest) | Q(post__identity=post.identity))
    edits = Edit.objects.filter(case=post.case_id, pk__in=related.values("edit"))
    return entries_for(newest_first(edits)[:_MOST_OF_A_POST])
