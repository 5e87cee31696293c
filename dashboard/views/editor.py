"""What the editor asks for by fetch. An answer carries the cards on the person's page that it has changed."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.db import transaction
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.urls import reverse
from django.views.decorators.http import require_GET, require_POST

from dashboard.correcting.corrections import (
    ConflictError,
    Saved,
    catch_up,
    correct,
    mark_reviewed,
    require_read,
    require_seen,
    undo,
)
from dashboard.correcting.history import history_of, who_and_when
from dashboard.correcting.intents import save_intent
from dashboard.correcting.likes import MOST_PLACES, MOST_POSTS, find_likes
from dashboard.correcting.snapping import word_places
from dashboard.jobs.tasks import dispatch
from dashboard.marks import Part, marked_posts, text_of
from dashboard.models import Edit, Job, Post
from dashboard.views.cards import cards_for, with_authors
from dashboard.views.common import find, signed_in
from dashboard.views.editor_requests import Fields, fields_of, intent_of
from extraction.errors import InputError

_View = Callable[[HttpRequest, int], HttpResponse]


class _AnswerThenJob(JsonResponse):
    """Dispatches its job once it has been sent, so that a slow queue does not hold up the next key."""

    def __init__(self, answer: dict[str, Any], job: Job | None) -> None:
        super().__init__(answer)
        self._job = job

    def close(self) -> None:
        try:
            if self._job:
                dispatch(self._job.pk)
        finally:
            super().close()


def _on_a_post(view: Callable[[HttpRequest, Post, Fields], HttpResponse]) -> _View:
    @require_POST
    @wraps(view)
    def answer(request: HttpRequest, pk: int) -> HttpResponse:
        post = find(request, Post, pk, "case", "thread")
        try:
            fields = fields_of(request)
            require_read(post)
            try:
                return view(request, post, fields)
            except ConflictError as conflict:
                cause = f"by {who_and_when(conflict.edit)}" if conflict.edit else "by a new reading of the extractor"
                fresh = _fresh(request, post, fields, Post.objects.filter(pk=post.pk))
                return JsonResponse({"message": f"This post was changed {cause}.", **fresh}, status=409)
        except InputError as error:
            return JsonResponse({"message": str(error)}, status=400)

    return answer


@require_GET
def words(request: HttpRequest, pk: int) -> HttpResponse:
    """The steps of the arrow keys."""
    post = find(request, Post, pk, "thread")
    return JsonResponse({part: word_places(text_of(post, part)) for part in (Part.BODY, Part.TITLE)})


@_on_a_post
def change(request: HttpRequest, post: Post, fields: Fields) -> HttpResponse:
    intent, revision = intent_of(post, fields), fields.required("revision", int)
    seen = fields.required("seen", str) if post.stale else ""
    saved = save_intent(intent, signed_in(request), revision, seen, _shown(post, fields))
    return _answer(request, post, fields, saved, start=intent.change.start, end=intent.change.end)


@_on_a_post
def review(request: HttpRequest, post: Post, fields: Fields) -> HttpResponse:
    revision, seen = fields.required("revision", int), fields.required("seen", str)
    if post.stale:
        catch_up(post)
    with transaction.atomic():
        post.case.lock()
        require_seen(post, revision, seen)
        if any(marked.reviewed_in for marked in marked_posts(post.case, [post]).values()):
            raise InputError("This post is marked as fully reviewed already.")
        saved = mark_reviewed(post, signed_in(request), revision, _shown(post, fields))
    return _answer(request, post, fields, saved)


@_on_a_post
def take_back(request: HttpRequest, post: Post, fields: Fields) -> HttpResponse:
    edits = Edit.objects.visible_to(request.user).filter(case=post.case_id)
    if not (edit := edits.filter(pk=fields.required("edit", int)).first()):
        raise InputError("The case has no such edit.")
    return _answer(request, post, fields, undo(edit, signed_in(request), _shown(post, fields)))


@_on_a_post
def preview_likes(request: HttpRequest, post: Post, fields: Fields) -> HttpResponse:
    model = intent_of(post, fields)
    context = {"model": model, "likes": find_likes(model), "most_places": MOST_PLACES, "most_posts": MOST_POSTS}
    return JsonResponse({"preview": render_to_string("parts/likes.html", context)})


@_on_a_post
def apply_to_likes(request: HttpRequest, post: Post, fields: Fields) -> HttpResponse:
    model, ticked = intent_of(post, fields), set(fields.several("places", str))
    posts = {int(pk) for key in ticked if (pk := key.partition(":")[0]).isdecimal() and len(pk) < 18}
    with transaction.atomic():
        post.case.lock()
        # They are found again, as someone may have corrected or reviewed one since the preview.
        if not (likes := [like for like in find_likes(model, posts).places if like.key in ticked]):
            raise InputError("None of those places is left to correct.")
        summary = f"{model.summary()}, in {len(likes)} more place{'s' * (len(likes) != 1)}"
        changes = [change for like in likes for change in like.intent.changes()]
        saved = correct(post.case, signed_in(request), changes, summary, shown=_shown(post, fields))
    skipped = len(ticked) - len(likes)
    note = f". Left out, as changed since the preview: {skipped}" if skipped else ""
    return _answer(request, post, fields, saved, message=summary + note)


def _shown(post: Post, fields: Fields) -> set[int]:
    return {post.pk, *fields.several("shown", int)}


def _answer(request: HttpRequest, post: Post, fields: Fields, saved: Saved, **more: object) -> HttpResponse:
    corrected = Post.objects.filter(corrections__edit=saved.edit.undoes_id or saved.edit.pk)
    answer = {"edit": saved.edit.pk, "message": saved.edit.summary}
    return _AnswerThenJob(answer | _fresh(request, post, fields, corrected) | more, saved.job)


def _fresh(request: HttpRequest, post: Post, fields: Fields, changed: QuerySet[Post]) -> dict[str, Any]:
    related = Q(digest__in=changed.values("digest")) | Q(identity__in=changed.values("identity"))
    posts = Post.objects.visible_to(request.user).filter(related, case=post.case_id, pk__in=_shown(post, fields))
    cards = cards_for(with_authors(posts).select_related("case"))["cards"]
    fresh = {"cards": [render_to_string("parts/card.html", {"card": card, "can_edit": True}) for card in cards]}
    if not fields.values.get("history"):
        return fresh
    context = {"edits": history_of(post), "back": reverse("post", args=[post.pk])}
    return {**fresh, "history": render_to_string("parts/history.html", context, request)}
