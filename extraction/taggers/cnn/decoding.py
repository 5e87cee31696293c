"""From each token's tag probabilities to spans."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from extraction.document import Document
from extraction.spans import Span


class Decoding(NamedTuple):
    """A missed attribute costs an investigator more than a false one, so both bars are below a half."""

    least_inside: float = 0.5
    least_span: float = 0.3
    # Real adverts crowd their attributes together more than the corpus does, so in doubt a new span begins.
    begin_weight: float = 2.0
    # Platt scaling, from a span's probability to its chance of having the right label on real adverts.
    slope: float = 0.84
    shift: float = -0.89


def decode(
    document: Document, tags: NDArray[np.float32], labels: list[str], settings: Decoding, tagger: str
) -> list[Span]:
    words, starts, ends = document.tokens
    inside = (1 - tags[:, 0] > settings.least_inside) & np.array([word[0] != "\n" for word in words])
    begin, go_on = tags[:, 1::2], tags[:, 2::2]
    opens = settings.begin_weight * begin.sum(1) > go_on.sum(1)
    opens[0] = True
    opens[1:] |= ~inside[:-1]
    positions = np.flatnonzero(inside)
    if not len(positions):
        return []
    firsts = np.flatnonzero(opens[positions])
    lasts = np.append(firsts[1:], len(positions)) - 1
    # The tokens of a span vote on its label together.
    votes = np.add.reduceat((begin + go_on)[positions], firsts) / (lasts - firsts + 1)[:, None]
    sure = votes.max(1).clip(1e-4, 1 - 1e-4)
    confidences = 1 / (1 + np.exp(-settings.slope * np.log(sure / (1 - sure)) - settings.shift))
    found = (positions[firsts], positions[lasts], votes.argmax(1), confidences.round(2))
    return [
        Span(starts[first], ends[last], labels[label], confidence, tagger)
        for first, last, label, confidence in zip(
            *(column[sure >= settings.least_span].tolist() for column in found), strict=True
        )
    ]
