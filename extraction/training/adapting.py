"""Adapts the seller judges to people's verdicts."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from extraction.linear import Linear, judge
from extraction.sellers.roles import SELLER, TOPIC, Speech, speech_features

Array = NDArray[np.float64]
_LOOSENESS = 3
# Each replayed post stands for the dozen that were not sampled.
_VERDICT_WEIGHT, _REPLAYED_WEIGHT = 3, 12
_SMALLEST_CHANGE = 0.001
_TINY = 1e-9


def adapt_judges(ruled: Sequence[tuple[Speech, bool]], replayed: Sequence[Speech]) -> dict[str, Linear]:
    """The least change to the shipped weights that agrees with the verdicts and leaves the `replayed` scores alone.

    A seller score is the product of two judgements, and a verdict does not say which was wrong, so both are fitted
    at once.
    """
    from scipy.optimize import minimize  # slow to import, and the server never needs it

    subjects, voices = zip(*map(speech_features, [*(speech for speech, _ in ruled), *replayed]), strict=True)
    topic, voice = _Change(judge(TOPIC), subjects), _Change(judge(SELLER), voices)
    wanted = topic.probabilities(np.zeros(topic.size)) * voice.probabilities(np.zeros(voice.size))
    wanted[: len(ruled)] = [sells for _, sells in ruled]
    weights = np.repeat([_VERDICT_WEIGHT, _REPLAYED_WEIGHT], [len(ruled), len(replayed)])

    def loss(change: Array) -> tuple[float, Array]:
        on_topic, selling = topic.probabilities(change[: topic.size]), voice.probabilities(change[topic.size :])
        score = np.clip(on_topic * selling, _TINY, 1 - _TINY)
        misfit = -weights @ (wanted * np.log(score) + (1 - wanted) * np.log1p(-score))
        error = weights * (score - wanted) / (1 - score)
        slope = np.concatenate([topic.slope(error * (1 - on_topic)), voice.slope(error * (1 - selling))])
        return misfit + change @ change / (2 * _LOOSENESS), slope + change / _LOOSENESS

    best = minimize(loss, np.zeros(topic.size + voice.size), jac=True, method="L-BFGS-B").x
    return {TOPIC: topic.applied(best[: topic.size]), SELLER: voice.applied(best[topic.size :])}


class _Change:
    """One judge on some posts, as a function of the change to its weights."""

    def __init__(self, shipped: Linear, posts: Sequence[dict[str, float]]) -> None:
        self._shipped, self._posts = shipped, len(posts)
        self._names = sorted({name for features in posts for name in features})
        self.size = len(self._names)
        columns = {name: column for column, name in enumerate(self._names)}
        cells = [(row, columns[name], size) for row, features in enumerate(posts) for name, size in features.items()]
        self._rows, self._columns, self._sizes = map(np.array, zip(*cells, strict=True))
        self._start = np.array([shipped.weights.get(name, 0.0) for name in self._names])

    def probabilities(self, change: Array) -> Array:
        sums = np.bincount(self._rows, (self._start + change)[self._columns] * self._sizes, self._posts)
        return np.asarray(0.5 + 0.5 * np.tanh((self._shipped.bias + sums) / 2))

    def slope(self, by_post: Array) -> Array:
        return np.asarray(np.bincount(self._columns, by_post[self._rows] * self._sizes, self.size), dtype=float)

    def applied(self, change: Array) -> Linear:
        moved = zip(self._names, self._start.tolist(), change.tolist(), strict=True)
        weights = {name: round(start + by, 3) for name, start, by in moved if abs(by) >= _SMALLEST_CHANGE}
        return Linear(self._shipped.bias, self._shipped.weights | weights)
