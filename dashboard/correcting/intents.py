"""What a person means by one key in the editor, as changes and in words."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from django.contrib.auth.models import User
from django.db import transaction

from dashboard.correcting.corrections import Change, Saved, catch_up, correct, require_seen
from dashboard.marks import Part, marked_posts, text_of
from dashboard.wording import label_name
from extraction.amending import NO_RULE, stance_of
from extraction.errors import InputError

_LONGEST_QUOTE = 60


class Old(NamedTuple):
    start: int
    end: int
    label: str


@dataclass(frozen=True)
class Intent:
    change: Change
    # The span that the change confirms or takes the place of.
    old: Old | None = None

    @property
    def resizes(self) -> bool:
        return self.old is not None and self.old[:2] != (self.change.start, self.change.end)

    def changes(self) -> list[Change]:
        """The words that a resized span gives up are said to be nothing."""
        cleared = [Change(*self.change[:2], *self.old[:2])] if self.old and self.resizes else []
        return [*cleared, self.change]

    def keeping_what_was_seen(self) -> Self:
        """A span that keeps its label keeps its stance, and any value that a person gave it."""
        change, old = self.change, self.old
        if not old or old.label != change.label:
            return self
        post, part = change[:2]
        marked = marked_posts(post.case, [post]).get(post.pk)
        mark = next((mark for mark in marked.marks[part] if mark[:3] == old), None) if marked else None
        where = {"details__link": old.start} if part == Part.LINK else old._asdict()
        span = post.spans.filter(part=part, **where).first()
        stance = change.stance or (span and stance_of(span.details)) or (mark and mark.stance) or None
        value = mark.value if mark and change.value is None else change.value
        return replace(self, change=change._replace(value=value, stance=stance))

    def summary(self) -> str:
        change, old = self.change, self.old
        words, name = self._quote(change.start, change.end), label_name(change.label)
        settings = [
            *([f"value “{change.value}”" if change.value else "value from its words"] * (change.value is not None)),
            *(["no rule" if change.stance == NO_RULE else change.stance] if change.stance else []),
        ]
        if not change.label:
            return f"Deleted {label_name(old.label)} {words}" if old else f"Deleted the spans in {words}"
        if not old:
            act = f"Marked {words} as {name}"
        elif old.label != change.label:
            act = f"Relabelled {words} from {label_name(old.label)} to {name}"
        elif self.resizes:
            act = f"Resized {name} {self._quote(old.start, old.end)} to {words}"
        else:
            act = f"{'Set' if settings else 'Confirmed'} {name} {words}"
        return f"{act}: {', '.join(settings)}" if settings else act

    def _quote(self, start: int, end: int) -> str:
        post, part = self.change[:2]
        words = " ".join((post.links[start].target if part == Part.LINK else text_of(post, part)[start:end]).split())
        return f"“{words[:_LONGEST_QUOTE]}{'…' * (len(words) > _LONGEST_QUOTE)}”"


def save_intent(intent: Intent, user: User, revision: int, seen: str, shown: Collection[int]) -> Saved:
    """`revision` and the fingerprint `seen` are those of the post as the person saw it."""
    post = intent.change.post
    if post.stale:
        catch_up(post)
    with transaction.atomic():
        post.case.lock()
        # Its card may have had the newest revision, yet not the spans that go with it.
        if post.stale:
            require_seen(post, revision, seen)
        changes = intent.keeping_what_was_seen().changes()
        return correct(post.case, user, changes, intent.summary(), {post.pk: revision}, shown=shown)


def check_link(intent: Intent) -> None:
    change, old = intent.change, intent.old
    if not old or intent.resizes or change.label not in ("", old.label) or change.value is not None:
        raise InputError("A link's target can only be deleted, confirmed or disowned.")
    if not change.start + 1 == change.end <= len(change.post.links):
        raise InputError("The post has no such link.")
