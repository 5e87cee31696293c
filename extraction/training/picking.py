"""Orders posts by how much reviewing them would teach."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from extraction.document import Document
from extraction.spans import Span
from extraction.taggers.dictionary import DictionaryTagger
from extraction.text.words import stems

_UNSURE_BELOW = 0.7
# What it is worth that the lexicons see a span where the model sees none, or another label.
_DISAGREEMENT = 0.3
# What is left of a doubt about words that a reviewed post holds too, and of a post for each other by its seller.
_ALREADY_MET, _SAME_SELLER = 0.3, 0.6
_NEAR_DUPLICATE = 0.7


class Candidate(NamedTuple):
    text: str
    seller: str
    spans: Sequence[Span] = ()


class Pick(NamedTuple):
    """`number` is the candidate's place among those given. The rest say why it was picked."""

    number: int
    unsure: int
    disagreements: int
    new_seller: bool


def pick_for_review(
    candidates: Sequence[Candidate], reviewed: Sequence[Candidate] = (), label: str = ""
) -> Iterator[Pick]:
    """Each pick is the best once those before it are reviewed. Near-duplicates of any of them are left out."""
    sellers, met = Counter[str](), set[str]()
    waiting = {number: _doubts(candidate, label) for number, candidate in enumerate(candidates)}

    def count_as_reviewed(post: Candidate) -> None:
        words = _words(post.text)
        sellers[post.seller] += 1
        met.update(words)
        for number in [number for number in waiting if _alike(words, _words(candidates[number].text))]:
            del waiting[number]

    def worth(number: int) -> float:
        doubts = waiting[number].items()
        total = sum(size * (_ALREADY_MET if met.issuperset(words) else 1) for words, size in doubts)
        return total * _SAME_SELLER ** sellers[candidates[number].seller]

    for post in reviewed:
        count_as_reviewed(post)
    while waiting:
        best = candidates[number := max(waiting, key=worth)]
        unsure = sum(span.confidence < _UNSURE_BELOW for span in best.spans if label in ("", span.label))
        yield Pick(number, unsure, len(_disputed(best, label)), not sellers[best.seller])
        del waiting[number]
        count_as_reviewed(best)


def _doubts(post: Candidate, label: str) -> dict[tuple[str, ...], float]:
    """By their words: the second mention of something teaches little more than the first."""
    sizes = [(span, 1 - span.confidence) for span in post.spans if label in ("", span.label) and span.confidence < 1]
    sizes += [(span, _DISAGREEMENT) for span in _disputed(post, label)]
    return {
        tuple(stems(post.text[span.start : span.end])): size for span, size in sorted(sizes, key=lambda one: one[1])
    }


def _disputed(post: Candidate, label: str) -> list[Span]:
    found = {position: span.label for span in post.spans for position in range(span.start, span.end)}
    return [span for span in _listed(post.text) if label in ("", span.label) and found.get(span.start) != span.label]


@lru_cache(maxsize=500)
def _listed(text: str) -> list[Span]:
    return DictionaryTagger().tag([Document(text)])[0]


@lru_cache(maxsize=500)
def _words(text: str) -> frozenset[str]:
    return frozenset(stems(text))


def _alike(first: frozenset[str], second: frozenset[str]) -> bool:
    shared = len(first & second)
    return shared >= _NEAR_DUPLICATE * (len(first) + len(second) - shared)
