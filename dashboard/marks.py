"""The corrections that hold for a post, at their places in its readable text."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import takewhile

from django.db.models import Q

from dashboard.models import Case, Correction, Edit, Post
from dashboard.models import Span as StoredSpan
from dashboard.readings import Found
from extraction.amending import PERSON, Mark, amend, latest, take_stance
from extraction.spans import Span
from extraction.text.markup import clean
from extraction.text.readable import Readable

Part = StoredSpan.Part


@dataclass
class Marked:
    # Links may share their words, or have none, so theirs run from the link's number to the next.
    marks: defaultdict[str, list[Mark]] = field(default_factory=lambda: defaultdict(list))
    # The edit behind each mark, by part, start and end.
    edits: dict[tuple[str, int, int], Edit] = field(default_factory=dict)
    # The edit that marked the post as fully reviewed.
    reviewed_in: int | None = None
    # The last edit or undoing that touched it. Whoever has not seen that one is working on a stale post.
    revision: int = 0
    # The last body that was amended, before and after. Reposts share it.
    _amended: tuple[list[Span], list[Span]] | None = field(default=None, compare=False)

    def over(self, post: Post, found: Found) -> Found:
        if not self._amended or self._amended[0] != found.body:
            self._amended = found.body, amend(post.text, self._trusted(found.body), self.marks[Part.BODY])
        title = amend(post.thread.title, found.title, self.marks[Part.TITLE])
        return Found(self._amended[1], self._links(post, found.link), title)

    def touches(self, part: str, start: int, end: int) -> bool:
        return any(mark.start < end and start < mark.end for mark in self.marks[part])

    def _trusted(self, spans: list[Span]) -> list[Span]:
        confirmed = {mark[:3] for mark in self.marks[Part.BODY]}
        return [span for span in spans if not self.reviewed_in or (span.start, span.end, span.label) in confirmed]

    def _links(self, post: Post, spans: list[Span]) -> list[Span]:
        """A link's target is what it is. A person can only say whether it counts, and for whom."""
        marks, kept = {mark.start: mark for mark in self.marks[Part.LINK]}, []
        for span in spans:
            link = post.links[span.details["link"]]
            # A target that its words spell is not shown apart from them, so what is said of them settles it.
            if post.text[link.start : link.end] == link.target and self.touches(Part.BODY, link.start, link.end):
                continue
            if not (mark := marks.get(span.details["link"])):
                kept.append(span)
            elif mark.label:
                kept.append(replace(span, tagger=PERSON, confidence=1.0, details=dict(span.details)))
                take_stance(kept[-1], mark.stance)
        return kept


def text_of(post: Post, part: str) -> str:
    return post.thread.title if part == Part.TITLE else post.text


def marked_posts(case: Case, posts: Sequence[Post]) -> dict[int, Marked]:
    """Only those that have ever been corrected: themselves, as a repost, or in another version."""
    if not Edit.objects.filter(case=case).exists():
        return {}
    related = Q(post__digest__in={post.digest for post in posts}) | Q(
        post__identity__in={post.identity for post in posts}
    )
    # A title is its thread's, and a later export may show that another post opens that.
    related |= Q(part=Part.TITLE, post__thread__in={post.thread_id for post in posts if post.opens_thread})
    if not (rows := list(Correction.objects.filter(related, edit__case=case).order_by("pk"))):
        return {}
    edits = Edit.objects.select_related("undoing", "made_by").in_bulk({row.edit_id for row in rows})
    origins = Post.objects.select_related("thread").in_bulk({row.post_id for row in rows})
    by_key: defaultdict[str | int | None, set[int]] = defaultdict(set)
    for number, row in enumerate(rows):
        row.post, row.edit = origins[row.post_id], edits[row.edit_id]
        by_key[row.post.digest].add(number)
        by_key[row.post.identity].add(number)
        if row.part == Part.TITLE:
            by_key[row.post.thread_id].add(number)
    places, marked = _Places(), {}
    of_reposts: dict[Hashable, Marked] = {}
    for post in posts:
        of_title = by_key[post.thread_id if post.opens_thread else None]
        if own := frozenset(by_key[post.digest] | by_key[post.identity] | of_title):
            if (key := (post.digest, post.text, post.thread.title, own)) not in of_reposts:
                of_reposts[key] = _marked(post, (rows[number] for number in sorted(own)), places)
            marked[post.pk] = of_reposts[key]
    return marked


def _marked(post: Post, corrections: Iterable[Correction], places: "_Places") -> Marked:
    marked = Marked()
    for row in corrections:
        undoing = getattr(row.edit, "undoing", None)
        marked.revision = max(marked.revision, (undoing or row.edit).pk)
        of_another_version = row.post.digest != post.digest and row.part != Part.TITLE
        if undoing or (of_another_version and (row.completes or marked.reviewed_in)):
            continue
        if row.completes:
            marked.reviewed_in = row.edit_id
        elif place := places.of(row, post):
            marked.edits[row.part, *place] = row.edit
            marked.marks[row.part].append(Mark(*place, row.label, row.value, row.stance))
    marked.marks.update({part: latest(marks) for part, marks in marked.marks.items()})
    return marked


class _Places:
    def __init__(self) -> None:
        self._clean = cache(clean)

    def of(self, row: Correction, post: Post) -> tuple[int, int] | None:
        if row.part == Part.TITLE:
            return (row.start, row.end) if post.thread.title == row.post.thread.title else None
        if row.part == Part.LINK:
            return _among_links(row, post)
        origin = self._clean(row.post.raw)
        place = place_in_readable(origin, row)
        return place if not place or origin.text == post.text else _on_the_same_line(origin.text, place, post.text)


def _among_links(row: Correction, post: Post) -> tuple[int, int] | None:
    """Of several links to one target, the second in one version is the second in another."""
    earlier = takewhile(lambda link: link.raw_start != row.start, row.post.links)
    rank = sum(link.target == row.words for link in earlier)
    numbers = [number for number, link in enumerate(post.links) if link.target == row.words]
    return (numbers[rank], numbers[rank] + 1) if rank < len(numbers) else None


def place_in_readable(readable: Readable, row: Correction) -> tuple[int, int] | None:
    place = readable.offsets.from_raw(row.start, row.end)
    return place if place and readable.text[slice(*place)].split() == row.words.split() else None


def _on_the_same_line(origin: str, place: tuple[int, int], text: str) -> tuple[int, int] | None:
    """An edit to a post leaves most lines as they were, and their corrections with them."""
    start, end = place
    first = origin.rfind("\n", 0, start) + 1
    line = "\n" + origin[first:].partition("\n")[0] + "\n"
    at = f"\n{text}\n".find(line)
    return (at + start - first, at + end - first) if at >= 0 and at == f"\n{text}\n".rfind(line) else None
