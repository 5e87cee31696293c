"""95% bootstrap intervals. One seller's posts resemble each other, so whole sellers are resampled.

`groups` holds each post's `Example.group`. A post without one stands alone.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from extraction.spans import Span
from extraction.training.scoring import MEASURES, Interval, Intervals, Scores, measures, score

RESAMPLES = 1000
_AT_ONCE = 50  # resamples, to bound the memory that many sellers need

Posts = Sequence[Sequence[Span]]
Array = NDArray[np.float64]


def score_with_intervals(gold: Posts, predicted: Posts, groups: Sequence[str], seed: int = 0) -> Scores:
    """One seller alone gives no intervals."""
    scores, sellers = score(gold, predicted), posts_by_seller(groups)
    if len(sellers) < 2:
        return scores
    labels = [label for label, tally in scores.labels.items() if tally.gold]
    totals = _resample(_counts(gold, predicted, sellers, labels), seed)
    figures = np.stack(list(measures(*totals.T).values()), axis=-1)  # row, resample, measure
    # A resample that drew no span of a label says nothing about that label.
    drawn = totals.T[0, : len(labels)] > 0
    *by_label, micro, relevance = figures
    macro = (figures[: len(labels)] * drawn[..., None]).sum(axis=0) / np.maximum(drawn.sum(axis=0), 1)[:, None]
    intervals = Intervals(
        {label: _of_each_measure(row[kept]) for label, row, kept in zip(labels, by_label, drawn, strict=True)},
        _of_each_measure(micro),
        _of_each_measure(macro),
        _of_each_measure(relevance),
    )
    return replace(scores, intervals=intervals)


def difference_interval(
    gold: Posts, first: Posts, second: Posts, groups: Sequence[str], seed: int = 0, measure: str = "muc_f2"
) -> Interval | None:
    """The interval of the micro figure of `first` less that of `second`, both scored on the same resamples."""
    sellers = posts_by_seller(groups)
    if len(sellers) < 2:
        return None
    micro = np.stack([_counts(gold, predicted, sellers, [])[:, 0] for predicted in (first, second)], axis=1)
    return paired_interval(micro, measure, seed)


def paired_interval(counts: Array, measure: str, seed: int = 0) -> Interval:
    """From the four counts of a `Tally`, by seller and by which of the two is scored."""
    of_first, of_second = measures(*_resample(counts, seed).T)[measure]
    return _interval(of_first - of_second)


def posts_by_seller(groups: Sequence[str]) -> list[list[int]]:
    numbers: defaultdict[str | int, list[int]] = defaultdict(list)
    for number, group in enumerate(groups):
        numbers[group or number].append(number)
    return list(numbers.values())


def _counts(gold: Posts, predicted: Posts, sellers: list[list[int]], labels: list[str]) -> Array:
    """By seller, row and count. The rows are the labels, then micro, then relevance."""
    rows = {label: row for row, label in enumerate(labels)}
    counts = np.zeros((len(sellers), len(labels) + 2, 4))
    cells, values = [], []
    for seller, numbers in enumerate(sellers):
        scores = score([gold[number] for number in numbers], [predicted[number] for number in numbers])
        for label, tally in scores.labels.items():
            # A label without a row of its own still counts towards micro.
            cells.append((seller, rows.get(label, -2)))
            values.append(tally.counts)
        cells.append((seller, -1))
        values.append(scores.relevance.counts)
    np.add.at(counts, tuple(np.array(cells).T), np.array(values))
    counts[:, -2] += counts[:, :-2].sum(axis=1)
    return counts


def _resample(counts: Array, seed: int) -> Array:
    """The sums over sellers drawn with replacement, by resample, row and count."""
    generator, sellers = np.random.default_rng(abs(seed)), len(counts)
    totals = []
    for _ in range(RESAMPLES // _AT_ONCE):
        draws = generator.integers(sellers, size=(_AT_ONCE, sellers))
        times_drawn = np.array([np.bincount(draw, minlength=sellers) for draw in draws], dtype=float)
        totals.append(np.tensordot(times_drawn, counts, axes=1))
    return np.concatenate(totals)


def _of_each_measure(figures: Array) -> dict[str, Interval]:
    return dict(zip(MEASURES, map(_interval, figures.T), strict=True))


def _interval(figures: Array) -> Interval:
    low, high = np.percentile(figures, [2.5, 97.5])
    return float(low), float(high)
