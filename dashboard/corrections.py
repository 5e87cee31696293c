"""Records what a person says of a post's words, and shows it at once."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import F, Q

from dashboard.bulk import batches
from dashboard.marks import Marked, Part, marked_posts
from dashboard.models import Account, Case, Correction, Edit, Job, Post, Span
from dashboard.models.corrections import LONGEST_VALUE
from dashboard.models.spans import LONGEST_LABEL
from dashboard.readings import find_spans
from dashboard.span_store import replace_spans
from dashboard.terms import CaseTerms
from dashboard.wording import label_name
from extraction.amending import CLAIMED, DISOWNED, NO_RULE, PERSON, Mark, amend
from extraction.errors import InputError
from extraction.spans import IDENTIFIER_LABELS
from extraction.text.markup import clean
from extraction.values.stance import ALLOWED, FORBIDDEN
from extraction.values.typed import read_typed

# So many posts are brought up to date before the answer. A job does the rest.
_AT_ONCE = 20


class Change(NamedTuple):
    """The offsets index the readable text or the title. None keeps the value or stance that a person set before."""

    post: Post
    part: str
    start: int
    end: int
    label: str = ""
    value: str | None = None
    stance: str | None = None


class Saved(NamedTuple):
    edit: Edit
    # To be dispatched, when there is one.
    job: Job | None


class ConflictError(Exception):
    """The post has been changed since the person saw it. Nothing was saved."""

    def __init__(self, edit: Edit) -> None:
        self.edit = edit


@transaction.atomic
def correct(
    case: Case,
    user: User,
    changes: Sequence[Change],
    summary: str,
    revisions: dict[int, int] | None = None,
    completed: Sequence[Post] = (),
) -> Saved:
    """`revisions` are those that the person saw, by post. The posts in `completed` become fully reviewed."""
    case.lock()
    posts = list({post.pk: post for post in [*(change.post for change in changes), *completed]}.values())
    marked = {pk: one for batch in batches(posts, 2000) for pk, one in marked_posts(case, batch).items()}
    for pk, seen in (revisions or {}).items():
        if pk in marked and marked[pk].revision != seen:
            raise ConflictError(Edit.objects.select_related("made_by").get(pk=marked[pk].revision))
    edit = Edit.objects.create(case=case, made_by=user, summary=summary)
    rows = _Rows(edit)
    Correction.objects.bulk_create(
        [
            *(rows.of(change, marked.get(change.post.pk, Marked())) for change in changes),
            *(Correction(edit=edit, post=post, part=Part.BODY, completes=True) for post in completed),
        ]
    )
    return Saved(edit, _show(case, posts))


@transaction.atomic
def mark_reviewed(post: Post, user: User, revision: int) -> Saved:
    """Confirms every span that the person was shown, so that no later model can change or add one."""
    post.case.lock()
    spans = Span.objects.filter(post=post, part=Part.BODY).exclude(tagger=PERSON).order_by("start")
    changes = [
        Change(post, Part.BODY, one.start, one.end, one.label, stance=one.details.get("stance")) for one in spans
    ]
    return correct(post.case, user, changes, "Marked as fully reviewed", {post.pk: revision}, [post])


@transaction.atomic
def undo(edit: Edit, user: User) -> Saved:
    edit.case.lock()
    if edit.undoes_id or Edit.objects.filter(undoes=edit).exists():
        raise InputError("That has been undone already.")
    undoing = Edit.objects.create(case=edit.case, made_by=user, summary=f"Undid: {edit.summary}", undoes=edit)
    posts = Post.objects.filter(pk__in=edit.corrections.values("post")).only("digest", "identity")
    return Saved(undoing, _show(edit.case, list(posts.order_by("pk"))))


class _Rows:
    def __init__(self, edit: Edit) -> None:
        self._edit = edit
        self._clean = cache(clean)

    def of(self, change: Change, marked: Marked) -> Correction:
        post, part, start, end, label = change[:5]
        before = next((mark for mark in marked.marks[part] if mark[:3] == (start, end, label)), Mark(start, end))
        value = before.value if change.value is None else " ".join(change.value.split())
        stance = before.stance if change.stance is None else change.stance
        row = Correction(edit=self._edit, post=post, part=part, label=label, stance=stance, value=_value(label, value))
        if stance not in ("", DISOWNED, *((ALLOWED, FORBIDDEN, NO_RULE) if label == "content" else (CLAIMED,))):
            raise InputError(f"{label_name(label)} cannot have the stance {stance!r}.")
        if part == Part.LINK:
            if not (link := next((link for link in post.links if (link.start, link.end) == (start, end)), None)):
                raise InputError("There is no link at those words.")
            row.start, row.end, row.words = link.raw_start, link.raw_end, link.target
            return row
        text = post.thread.title if part == Part.TITLE else post.text
        _check_words(text, Mark(start, end, label, row.value))
        row.words = text[start:end]
        row.start, row.end = (start, end) if part == Part.TITLE else self._clean(post.raw).offsets.to_raw(start, end)
        return row


def _value(label: str, typed: str) -> str:
    if len(label) > LONGEST_LABEL or len(typed) > LONGEST_VALUE:
        raise InputError(f"A label has at most {LONGEST_LABEL} characters, and a value {LONGEST_VALUE}.")
    if not typed or not label:
        return ""
    if not (read := read_typed(label, typed)):
        raise InputError(f"{typed!r} cannot be read as a value of {label_name(label)}.")
    # An identifier is kept as typed, as its canonical spelling may no longer say which kind it is.
    return read[0] if label == "price" else typed


def _check_words(text: str, mark: Mark) -> None:
    words = text[mark.start : mark.end]
    if not 0 <= mark.start < mark.end <= len(text) or not words.strip():
        raise InputError("Select some words of the post.")
    if mark.label and "\n" in words:
        raise InputError("A span cannot cross a line.")
    if mark.label in IDENTIFIER_LABELS and not amend(text, [], [mark]):
        raise InputError(f"{words[:60]!r} cannot be read as {label_name(mark.label)}. Set its value.")


def _show(case: Case, corrected: list[Post]) -> Job | None:
    """Rewrites the spans of these posts, their reposts and their other versions."""
    ids = dict.fromkeys(post.pk for post in corrected)
    for batch in batches(corrected, 2000):
        same = Q(digest__in={post.digest for post in batch}) | Q(identity__in={post.identity for post in batch})
        ids |= {pk: None for pk, owner in Post.objects.filter(same).values_list("pk", "case") if owner == case.pk}
    now, later = list(ids)[:_AT_ONCE], list(ids)[_AT_ONCE:]
    posts = list(Post.objects.filter(pk__in=now).exclude(depth=Post.Depth.UNREAD).select_related("thread", "account"))
    replace_spans(case, posts, find_spans(case, posts, CaseTerms(case)))
    Account.objects.filter(pk__in={post.account_id for post in posts}).update(needs_profile=True, corrected=True)
    for waiting in batches(later, 10_000):
        Post.objects.filter(pk__in=waiting).update(stale=F("stale") + 1)
    return Job.objects.create(case=case) if later else None
