"""Records what a person says of a post's words, and shows it at once."""

from collections.abc import Collection, Iterable, Sequence
from functools import cache
from itertools import accumulate
from typing import NamedTuple

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Count, F, Q

from dashboard import audit
from dashboard.bulk import batches
from dashboard.lexicon.terms import CaseTerms
from dashboard.marks import Marked, Part, marked_posts, text_of
from dashboard.models import Account, Case, Correction, Edit, Job, Post, Span
from dashboard.models.corrections import LONGEST_VALUE
from dashboard.models.spans import LONGEST_LABEL
from dashboard.readings import find_spans
from dashboard.span_store import replace_spans
from dashboard.wording import label_name
from extraction.amending import CLAIMED, DISOWNED, NO_RULE, Mark, stance_of
from extraction.errors import InputError
from extraction.identifiers import read_identifier
from extraction.spans import IDENTIFIER_LABELS
from extraction.text.duplicates import digest
from extraction.text.markup import clean
from extraction.values.stance import ALLOWED, FORBIDDEN
from extraction.values.typed import read_typed

# So many posts, with so many spans, are brought up to date before the answer. A job does the rest.
_POSTS_AT_ONCE, _SPANS_AT_ONCE = 20, 1200


class Change(NamedTuple):
    """The offsets index the readable text, the title or the links. None keeps a value or stance set before."""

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

    def __init__(self, edit: Edit | None) -> None:
        # None when it was the extractor that changed it.
        self.edit = edit


def fingerprint(spans: Iterable[Span]) -> str:
    """Stands for what a person is shown of a body's spans."""
    shown = [(one.start, one.end, one.label, stance_of(one.details)) for one in spans if one.part == Part.BODY]
    return digest(*sorted(map(str, shown)))


def require_read(post: Post) -> None:
    if post.depth == Post.Depth.UNREAD:
        raise InputError("This post has not been read yet. Correct it when its import has ended.")


def require_seen(post: Post, revision: int, seen: str) -> None:
    """Call it with the case locked. `seen` is a fingerprint."""
    _require_revisions(marked_posts(post.case, [post]), {post.pk: revision})
    if fingerprint(post.spans.all()) != seen:
        raise ConflictError(None)


@transaction.atomic
def catch_up(post: Post) -> None:
    """Shows on a post the corrections and terms that a job has yet to bring to it."""
    post.case.lock()
    _rewrite(post.case, [post.pk])


@transaction.atomic
def correct(
    case: Case,
    user: User,
    changes: Sequence[Change],
    summary: str,
    revisions: dict[int, int] | None = None,
    completed: Sequence[Post] = (),
    shown: Collection[int] = (),
) -> Saved:
    """`revisions` are those that the person saw, by post. The posts in `completed` become fully reviewed. Those in
    `shown` are on the person's page, and are not left to a job."""
    case.lock()
    posts = list({post.pk: post for post in [*(change.post for change in changes), *completed]}.values())
    marked = {pk: one for batch in batches(posts, 2000) for pk, one in marked_posts(case, batch).items()}
    _require_revisions(marked, revisions or {})
    edit = Edit.objects.create(case=case, made_by=user, summary=summary)
    audit.record(case, user, "correction", edit=edit.pk)
    rows = CorrectionRows(edit)
    Correction.objects.bulk_create(
        [
            *(rows.of(change, marked.get(change.post.pk, Marked())) for change in changes),
            *(Correction(edit=edit, post=post, part=Part.BODY, completes=True) for post in completed),
        ]
    )
    return Saved(edit, _show(case, posts, shown))


@transaction.atomic
def mark_reviewed(post: Post, user: User, revision: int, shown: Collection[int] = ()) -> Saved:
    """Confirms every span of the body, so that neither a later model nor undoing an earlier edit changes them."""
    post.case.lock()
    spans = Span.objects.filter(post=post, part=Part.BODY).order_by("start")
    changes = [Change(post, Part.BODY, one.start, one.end, one.label, stance=stance_of(one.details)) for one in spans]
    return correct(post.case, user, changes, "Marked as fully reviewed", {post.pk: revision}, [post], shown)


@transaction.atomic
def undo(edit: Edit, user: User, shown: Collection[int] = ()) -> Saved:
    edit.case.lock()
    if edit.undoes_id or Edit.objects.filter(undoes=edit).exists():
        raise InputError("That has been undone already.")
    undoing = Edit.objects.create(case=edit.case, made_by=user, summary=f"Undid: {edit.summary}", undoes=edit)
    audit.record(edit.case, user, "correction undone", edit=edit.pk)
    posts = Post.objects.filter(pk__in=edit.corrections.values("post")).only("digest", "identity")
    return Saved(undoing, _show(edit.case, list(posts.order_by("pk")), shown))


def _require_revisions(marked: dict[int, Marked], revisions: dict[int, int]) -> None:
    for pk, seen in revisions.items():
        if pk in marked and marked[pk].revision != seen:
            raise ConflictError(Edit.objects.select_related("made_by").get(pk=marked[pk].revision))


class CorrectionRows:
    def __init__(self, edit: Edit) -> None:
        self._edit = edit
        self._clean = cache(clean)
        self._standing: dict[tuple[int, str], dict[tuple[int, int, str], Mark]] = {}

    def of(self, change: Change, marked: Marked) -> Correction:
        post, part, start, end, label = change[:5]
        if (post.pk, part) not in self._standing:
            self._standing[post.pk, part] = {mark[:3]: mark for mark in marked.marks[part]}
        before = self._standing[post.pk, part].get((start, end, label), Mark(start, end))
        value = before.value if change.value is None else " ".join(change.value.split())
        stance = before.stance if change.stance is None else change.stance
        row = Correction(edit=self._edit, post=post, part=part, label=label, stance=stance, value=_value(label, value))
        if stance not in ("", DISOWNED, *((ALLOWED, FORBIDDEN, NO_RULE) if label == "content" else (CLAIMED,))):
            raise InputError(f"{label_name(label)} cannot have the stance {stance!r}.")
        if part == Part.LINK:
            if not 0 <= start < len(post.links):
                raise InputError("The post has no such link.")
            link = post.links[start]
            row.start, row.end, row.words = link.raw_start, link.raw_end, link.target
            return row
        text = text_of(post, part)
        _check_words(text, Mark(start, end, label, row.value))
        row.start, row.end = start, end
        if part == Part.BODY:
            offsets = self._clean(post.raw).offsets
            row.start, row.end = offsets.to_raw(start, end)
            # One entity may stand for two characters, and the raw body cannot tell them apart.
            start, end = offsets.from_raw(row.start, row.end) or (start, end)
        row.words = text[start:end]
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
    if mark.label in IDENTIFIER_LABELS and not (mark.value or read_identifier(text, *mark[:3])):
        raise InputError(f"{words[:60]!r} cannot be read as {label_name(mark.label)}. Set its value.")


def _show(case: Case, corrected: list[Post], first: Collection[int]) -> Job | None:
    """Rewrites the spans of these posts, their reposts and their other versions."""
    ids = dict.fromkeys(post.pk for post in corrected)
    for batch in batches(corrected, 2000):
        same = Q(digest__in={post.digest for post in batch}) | Q(identity__in={post.identity for post in batch})
        titled = Correction.objects.filter(post__in=[post.pk for post in batch], part=Part.TITLE)
        if threads := set(titled.values_list("post__thread", flat=True)):
            same |= Q(thread__in=threads, opens_thread=True)
        ids |= {pk: None for pk, owner in Post.objects.filter(same).values_list("pk", "case") if owner == case.pk}
    in_turn = sorted(ids, key=lambda pk: pk not in first)
    soon = in_turn[:_POSTS_AT_ONCE]
    sizes = dict(Span.objects.filter(post__in=soon).values_list("post").annotate(Count("pk")))
    earlier = accumulate((sizes.get(pk, 0) for pk in soon), initial=0)
    now = [pk for pk, spans in zip(soon, earlier, strict=False) if pk in first or spans < _SPANS_AT_ONCE]
    _rewrite(case, now)
    for waiting in batches(later := in_turn[len(now) :], 10_000):
        Post.objects.filter(pk__in=waiting).update(stale=F("stale") + 1)
    return Job.objects.create(case=case) if later else None


def _rewrite(case: Case, ids: list[int]) -> None:
    posts = list(Post.objects.filter(pk__in=ids).exclude(depth=Post.Depth.UNREAD).select_related("thread", "account"))
    replace_spans(case, posts, find_spans(case, posts, CaseTerms(case)))
    accounts = {post.account_id for post in posts if post.account_id}
    Account.objects.filter(pk__in=accounts).update(needs_profile=True, corrected=True)
