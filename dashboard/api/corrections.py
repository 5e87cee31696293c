"""Correcting a post's spans."""

from datetime import datetime
from typing import Any

from django.http import HttpRequest
from ninja import Query, Router
from pydantic import Field, StrictBool

from dashboard.api.jobs import JobProgress, started
from dashboard.api.paging import Page, Paging
from dashboard.api.posts import PostDetail, posts_of
from dashboard.api.shapes import In, Out, StrictNumber, Text, at
from dashboard.correcting.corrections import require_read, undo
from dashboard.correcting.history import entries_for
from dashboard.correcting.intents import save_intent
from dashboard.models import Case, Edit, Post, Span
from dashboard.views.common import find, signed_in
from dashboard.views.editor_requests import Fields, intent_of
from dashboard.wording import LABEL_NAMES

router = Router(tags=["Corrections"])


class OldSpan(In):
    start: StrictNumber
    end: StrictNumber
    label: Text


class NewCorrection(In):
    revision: StrictNumber = Field(description="As the post gave it.")
    seen: Text = Field(description="As the post gave it.")
    part: Span.Part = Span.Part.BODY
    start: StrictNumber = Field(description="In code points. For a link, its number among the post's.")
    end: StrictNumber
    label: Text = Field(description=f"Empty for no attribute, the case's own, or one of: {', '.join(LABEL_NAMES)}.")
    value: Text | None = Field(None, description="Null leaves it to be read from the words.")
    stance: Text | None = Field(None, description="For content, allowed or forbidden. Else claimed or disowned.")
    old: OldSpan | None = Field(None, description="The span that it confirms, resizes, relabels or deletes.")
    exact: StrictBool = Field(True, description="False widens the offsets to whole words, as the editor does.")


class Correction(Out):
    id: int
    summary: str
    post_id: int | None = Field(description="The first of the posts that it was made on.")
    other_posts: int
    made_by: str = at("made_by.username")
    made_at: datetime
    undone_by: str | None = at("undoing.made_by.username", default=None)
    undone_at: datetime | None = at("undoing.made_at", default=None)


class Undone(Out):
    correction: Correction
    job: JobProgress | None = Field(description="It brings the change to the remaining reposts, if there are many.")


class Corrected(Undone):
    post: PostDetail


@router.get("cases/{int:pk}/corrections/", response=Page[Correction])
def list_corrections(request: HttpRequest, pk: int, paging: Query[Paging]) -> dict[str, Any]:
    ids, following = paging.ids(request, find(request, Case, pk).edits.filter(undoes=None))
    return {"items": _corrections(ids), "next": following}


@router.post("posts/{int:pk}/corrections/", response={201: Corrected})
def correct_post(request: HttpRequest, pk: int, body: NewCorrection) -> Corrected:
    """Says what some words are. If the post has been changed since you read it, the answer is 409."""
    post = find(request, Post, pk, "case", "thread")
    require_read(post)
    intent = intent_of(post, Fields(body.model_dump(mode="json")))
    edit, job = save_intent(intent, signed_in(request), body.revision, body.seen, {pk})
    job_started = started(job) if job else None
    return Corrected(correction=_corrections([edit.pk])[0], job=job_started, post=posts_of(post.case, [pk])[0])


@router.post("corrections/{int:pk}/undo/", response=Undone)
def undo_correction(request: HttpRequest, pk: int) -> Undone:
    job = undo(find(request, Edit, pk, "case"), signed_in(request)).job
    return Undone(correction=_corrections([pk])[0], job=started(job) if job else None)


def _corrections(ids: list[int]) -> list[Correction]:
    edits = Edit.objects.filter(pk__in=ids).select_related("made_by", "undoing__made_by").order_by("pk")
    return [
        Correction.of(edit, post_id=post and post.pk, other_posts=others) for edit, post, others in entries_for(edits)
    ]
