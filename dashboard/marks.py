"""The corrections that hold for a post, at their places in its readable text."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cache

from django.db.models import Q

from dashboard.models import Case, Correction, Post
from dashboard.models import Span as StoredSpan
from dashboard.readings import Found
from extraction.amending import PERSON, Mark, amend, latest, take_stance
from extraction.spans import Span
from extraction.text.markup import clean
from extraction.text.readable import Readable

Part = StoredSpan.Part


@dataclass
class Marked:
    marks: defaultdict[str, list[Mark]] = field(default_factory=lambda: defaultdict(list))
    # The edit that marked the post as fully reviewed.
    reviewed_in: int | None = None
    # The last edit or undoing that touched it. Whoever has not seen that one is working on a stale post.
    revision: int = 0

    def over(self, post: Post, found: Found) -> Found:
        body = amend(post.text, self._trusted(found.body), self.marks[Part.BODY])
        return Found(body, self._links(found.link), amend(post.thread.title, found.title, self.marks[Part.TITLE]))

    def _trusted(self, spans: list[Span]) -> list[Span]:
        confirmed = {mark[:3] for mark in self.marks[Part.BODY]}
        return [span for span in spans if not self.reviewed_in or (span.start, span.end, span.label) in confirmed]

    def _links(self, spans: list[Span]) -> list[Span]:
        """A link's target is what it is. A person can only say whether it counts, and for whom."""
        marks, kept = {mark[:2]: mark for mark in self.marks[Part.LINK]}, []
        for span in spans:
            if not (mark := marks.get((span.start, span.end))):
                kept.append(span)
            elif mark.label:
                kept.append(replace(span, tagger=PERSON, confidence=1.0, details=dict(span.details)))
                take_stance(kept[-1], mark.stance)
        return kept


def marked_posts(case: Case, posts: Sequence[Post]) -> dict[int, Marked]:
    """Only those that have ever been corrected: themselves, as a repost, or in another version."""
    related = Q(post__digest__in={post.digest for post in posts}) | Q(
        post__identity__in={post.identity for post in posts}
    )
    corrections = Correction.objects.filter(related, edit__case=case).order_by("pk")
    if not (rows := list(corrections.select_related("edit__undoing"))):
        return {}
    origins = Post.objects.select_related("thread").in_bulk({row.post_id for row in rows})
    by_key: defaultdict[str, list[Correction]] = defaultdict(list)
    for row in rows:
        row.post = origins[row.post_id]
        by_key[row.post.digest].append(row)
        by_key[row.post.identity].append(row)
    places = _Places()
    return {
        post.pk: _marked(post, sorted(own, key=lambda row: row.pk), places)
        for post in posts
        if (own := {*by_key[post.digest], *by_key[post.identity]})
    }


def _marked(post: Post, corrections: Iterable[Correction], places: "_Places") -> Marked:
    marked = Marked()
    for row in corrections:
        undoing = getattr(row.edit, "undoing", None)
        marked.revision = max(marked.revision, (undoing or row.edit).pk)
        if undoing:
            continue
        if row.completes:
            marked.reviewed_in = row.edit_id if row.post.digest == post.digest else marked.reviewed_in
        elif place := places.of(row, post):
            marked.marks[row.part].append(Mark(*place, row.label, row.value, row.stance))
    marked.marks.update({part: latest(marks) for part, marks in marked.marks.items()})
    return marked


class _Places:
    def __init__(self) -> None:
        self._clean = cache(clean)

    def of(self, row: Correction, post: Post) -> tuple[int, int] | None:
        if row.part == Part.TITLE:
            return (row.start, row.end) if post.thread.title == row.post.thread.title else None
        origin = self._clean(row.post.raw)
        if row.part == Part.LINK:
            return next(((link.start, link.end) for link in post.links if link.target == row.words), None)
        place = _in_readable(origin, row)
        return place if not place or origin.text == post.text else _on_the_same_line(origin.text, place, post.text)


def _in_readable(readable: Readable, row: Correction) -> tuple[int, int] | None:
    place = readable.offsets.from_raw(row.start, row.end)
    return place if place and readable.text[slice(*place)].split() == row.words.split() else None


def _on_the_same_line(origin: str, place: tuple[int, int], text: str) -> tuple[int, int] | None:
    """An edit to a post leaves most lines as they were, and their corrections with them."""
    start, end = place
    first = origin.rfind("\n", 0, start) + 1
    line = "\n" + origin[first:].partition("\n")[0] + "\n"
    at = f"\n{text}\n".find(line)
    return (at + start - first, at + end - first) if at >= 0 and at == f"\n{text}\n".rfind(line) else None
