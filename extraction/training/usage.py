"""Checks how two models read a case's words against how the corpus labels the same words.

A network can learn a wrong label for one forum's posts alone, and read the corpus as well as ever.
"""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cache

from extraction.spans import LABELS, Span
from extraction.training.gate import Comparison, compare
from extraction.training.intervals import Posts
from extraction.training.labelled import Labelled

_LEAST_USES, _LEAST_AGREEMENT = 3, 0.9


class Usage:
    def __init__(self, corpus: Sequence[Labelled]) -> None:
        # The one letter whose lower case is longer would shift the offsets.
        self._text = "\n".join(post.text for post in corpus).replace("İ", "I").lower()
        self._labels: list[str] = []
        for post in corpus:
            labels = [""] * (len(post.text) + 1)
            for span in post.spans:
                labels[span.start : span.end] = [span.label] * (span.end - span.start)
            self._labels += labels

    def label_of(self, words: str) -> str | None:
        """Empty where the corpus leaves these words unmarked, and None where it has no settled way."""
        uses = Counter(
            self._labels[found.start()]
            for found in re.finditer(rf"{re.escape(words.lower())}(?!\w)", self._text)
            if not self._text[found.start() - 1 : found.start()].isalnum()
        )
        enough = max(_LEAST_USES, _LEAST_AGREEMENT * uses.total())
        return next((label for label, count in uses.items() if count >= enough), None)


def compare_usage(corpus: Sequence[Labelled], texts: Sequence[str], before: Posts, after: Posts) -> Comparison:
    """Scores the places that either model marks. Bounds do not count, nor do a case's own labels."""
    label_of = cache(Usage(corpus).label_of)
    gold: list[list[Span]] = [[] for _ in texts]
    old: list[list[Span]] = [[] for _ in texts]
    new: list[list[Span]] = [[] for _ in texts]
    for post, (text, *readings) in enumerate(zip(texts, before, after, strict=True)):
        for start, end in sorted({(span.start, span.end) for spans in readings for span in spans}):
            given = [[span.label for span in spans if span.start < end and start < span.end] for spans in readings]
            if (usual := label_of(text[start:end])) is None or not {*given[0], *given[1]} <= set(LABELS):
                continue
            for side, labels in zip((gold, old, new), ([usual] if usual else [], *given), strict=True):
                place = start * len(text) + end  # so that two places never overlap
                side[post] += [Span(place, place + 1, usual if usual in labels else label) for label in labels[:1]]
    return compare(gold, old, new, [""] * len(texts))
