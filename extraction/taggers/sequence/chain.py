"""Decodes a linear chain. Every array of scores is sequences × tokens × tags."""

import numpy as np
from numpy.typing import NDArray

Scores = NDArray[np.float32]
_NEVER = -1e4
_LEAST_WEIGHT = 1e-30


class Chain:
    def __init__(self, transitions: Scores) -> None:
        """`transitions[a, b]` scores tag b after tag a. A span goes on only from its own beginning."""
        self.transitions = transitions.copy()
        for inside in range(2, len(transitions), 2):
            self.transitions[: inside - 1, inside] = self.transitions[inside + 1 :, inside] = _NEVER

    def decode(self, scores: Scores) -> tuple[NDArray[np.int64], NDArray[np.float64]]:
        """The best tags, and the probability of each."""
        scores = scores.copy()
        scores[:, 0, 2::2] = _NEVER
        tags = self._viterbi(scores)
        return tags, np.take_along_axis(self._marginals(scores), tags[..., None], 2)[..., 0]

    def _viterbi(self, scores: Scores) -> NDArray[np.int64]:
        best = scores.copy()
        for step in range(1, scores.shape[1]):
            best[:, step] += (best[:, step - 1, :, None] + self.transitions).max(1)
        tags = best.argmax(2)
        for step in range(scores.shape[1] - 2, -1, -1):
            tags[:, step] = (best[:, step] + self.transitions.T[tags[:, step + 1]]).argmax(1)
        return np.asarray(tags, np.int64)

    def _marginals(self, scores: Scores) -> NDArray[np.float64]:
        own = np.exp(scores - scores.max(2, keepdims=True), dtype=np.float64) + _LEAST_WEIGHT
        moves = np.exp(self.transitions, dtype=np.float64)
        left, right = np.ones_like(own), np.ones_like(own)
        for step in range(1, scores.shape[1]):
            left[:, step] = _to_one(own[:, step - 1] * left[:, step - 1]) @ moves
            right[:, -step - 1] = _to_one(own[:, -step] * right[:, -step]) @ moves.T
        return _to_one(own * left * right)


def _to_one(weights: NDArray[np.float64]) -> NDArray[np.float64]:
    return np.asarray(weights / weights.sum(-1, keepdims=True))
