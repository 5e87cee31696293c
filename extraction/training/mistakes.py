"""Pairs labelled spans with predicted ones, to say what went wrong with each."""

import random
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, zip_longest
from typing import NamedTuple

from extraction.spans import Span

MISSED, SPURIOUS, WRONG_LABEL, WRONG_BOUNDS = KINDS = ("missed", "spurious", "wrong label", "wrong bounds")


class Pair(NamedTuple):
    post: int
    gold: Span | None
    predicted: Span | None

    @property
    def spans(self) -> list[Span]:
        return [span for span in (self.gold, self.predicted) if span]

    @property
    def mistake(self) -> str | None:
        if not self.gold or not self.predicted:
            return MISSED if self.gold else SPURIOUS
        if self.gold.label != self.predicted.label:
            return WRONG_LABEL
        return None if (self.gold.start, self.gold.end) == (self.predicted.start, self.predicted.end) else WRONG_BOUNDS


def pair_spans(gold: Iterable[Sequence[Span]], predicted: Iterable[Sequence[Span]]) -> list[Pair]:
    """Every span is in exactly one pair. Each post's spans are in order and free of overlaps."""
    return [pair for post, sides in enumerate(zip(gold, predicted, strict=True)) for pair in _pair_post(post, *sides)]


def confusions(pairs: Iterable[Pair]) -> Counter[tuple[str | None, str | None]]:
    """How often each gold label was read as each predicted one. None stands for no span."""
    return Counter((gold.label if gold else None, found.label if found else None) for _, gold, found in pairs)


def sample_mistakes(pairs: Iterable[Pair], limit: int, seed: int) -> list[Pair]:
    """Takes from every label and kind in turn, so that common mistakes cannot crowd out rare ones."""
    mistakes = [pair for pair in pairs if pair.mistake]
    random.Random(seed).shuffle(mistakes)
    alike = defaultdict(list)
    for pair in mistakes:
        alike[pair.spans[0].label, pair.mistake].append(pair)
    taken = [pair for pair in chain.from_iterable(zip_longest(*alike.values())) if pair][:limit]
    return sorted(taken, key=lambda pair: (pair.post, pair.spans[0].start))


def _pair_post(post: int, gold: Sequence[Span], predicted: Sequence[Span]) -> Iterator[Pair]:
    starts, ends = [span.start for span in predicted], [span.end for span in predicted]
    # Where a span overlaps several, one with the same label goes first.
    overlaps = sorted(
        (span.label != predicted[other].label, number, other)
        for number, span in enumerate(gold)
        for other in range(bisect_right(ends, span.start), bisect_left(starts, span.end))
    )
    missed, spurious = dict(enumerate(gold)), dict(enumerate(predicted))
    for _, number, other in overlaps:
        if number in missed and other in spurious:
            yield Pair(post, missed.pop(number), spurious.pop(other))
    yield from (Pair(post, span, None) for span in missed.values())
    yield from (Pair(post, None, span) for span in spurious.values())
