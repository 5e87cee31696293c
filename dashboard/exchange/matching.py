"""Finds the post that a labelled record is about, by its words. Ids only choose among posts with the same words."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple
from unicodedata import normalize

from dashboard.marks import Part, text_of
from dashboard.models import Case, Post
from extraction.text.markup import clean
from extraction.text.offsets import OffsetMap
from extraction.text.tokens import INVISIBLE
from extraction.training.labelled import Labelled

# Tokens keep every other character, in order, whichever tool cut them.
_BLANK = re.compile(rf"[\s{INVISIBLE}]+")
Place = tuple[int, int]


class Letters:
    """A text without its spacing, and with its accents apart, as some programs save them so."""

    def __init__(self, text: str) -> None:
        self.text = text

    @cached_property
    def positions(self) -> list[int]:
        return [position for position, character in enumerate(self.text) for _ in _letters(character)]

    def within(self, start: int, end: int) -> range:
        """The numbers of the letters at this place."""
        return range(bisect_left(self.positions, start), bisect_left(self.positions, end))


class Match:
    def __init__(self, post: Post, part: str, written: str, offsets: OffsetMap | None) -> None:
        self.post, self.part = post, part
        self.letters = Letters(text_of(post, part))
        self._written, self._offsets = Letters(written), offsets

    def place(self, start: int, end: int) -> Place | None:
        """Where a place in the record lies in the post. None for one that holds only markup or spacing."""
        place = self._offsets.from_raw(start, end) if self._offsets else (start, end)
        if not place or not (numbers := self._written.within(*place)):
            return None
        if self._written.text == self.letters.text:
            return place
        return self.letters.positions[numbers[0]], self.letters.positions[numbers[-1]] + 1


class _Candidate(NamedTuple):
    pk: int
    part: str
    name: str
    raw: str


def find_posts(case: Case, records: Sequence[tuple[Labelled, str]]) -> list[Match | None]:
    """Each record comes with the part that it is likeliest to be. It may be a raw body, or text without markup."""
    readings = [_readings(labelled.text) for labelled, _ in records]
    wanted = {key for reading in readings for key in reading}
    candidates: defaultdict[str, list[_Candidate]] = defaultdict(list)
    for text, candidate in _texts(case):
        if (key := _key(text, candidate.raw)) in wanted:
            candidates[key].append(candidate)
    chosen = [
        max(
            ((candidate, read) for key, read in reading.items() for candidate in candidates[key]),
            key=lambda pair: (pair[0].part == part, pair[0].name == labelled.id, pair[0].raw == labelled.text),
            default=None,
        )
        for (labelled, part), reading in zip(records, readings, strict=True)
    ]
    posts = Post.objects.select_related("thread").in_bulk({pair[0].pk for pair in chosen if pair})
    return [pair and Match(posts[pair[0].pk], pair[0].part, *pair[1]) for pair in chosen]


def _readings(text: str) -> dict[str, tuple[str, OffsetMap | None]]:
    readable = clean(text)
    return {_key(text, text): (text, None), _key(readable.text, text): (readable.text, readable.offsets)}


def _key(text: str, raw: str) -> str:
    """A post that is only a picture has no words to be known by."""
    return _letters(text) or raw


def _letters(text: str) -> str:
    return normalize("NFD", _BLANK.sub("", text))


def _texts(case: Case) -> Iterator[tuple[str, _Candidate]]:
    posts = case.posts.order_by("pk")
    for pk, name, raw, cleaned in posts.values_list("pk", "external_id", "raw", "cleaned").iterator():
        yield raw if cleaned is None else cleaned, _Candidate(pk, Part.BODY, name, raw)
    for pk, name, title in posts.filter(opens_thread=True).values_list("pk", "external_id", "thread__title").iterator():
        yield title, _Candidate(pk, Part.TITLE, f"{name} title", title)
