"""Pretrained word vectors, and the training words that lie nearest to a word among them."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from extraction.paths import SHIPPED_MODEL
from extraction.taggers.base import Training
from extraction.taggers.cnn.subwords import Subwords
from extraction.taggers.sequence.known import KnownWords, numbered
from extraction.taggers.sequence.source import Learned
from extraction.text.words import fold
from extraction.training.vectors import load_vectors, vector_key

NEIGHBOURS = 5


class WordVectors:
    """Those that `pretrain` made, if given. Else the shipped model's, which come from public encoders."""

    @staticmethod
    def learn(training: Training) -> Learned:
        if training.vectors:
            words = load_vectors(training.vectors).words
            return {"vector_words": words.keys, "vector_table": words.vectors}
        subwords = Subwords.load(SHIPPED_MODEL)
        return {"vector_pieces": subwords.pieces, "vector_table": subwords.vectors}

    def __init__(self, learned: Learned) -> None:
        self._table = learned["vector_table"]
        self.width: int = self._table.shape[1]
        self._rows = numbered(learned.get("vector_words", []))
        pieces = list(map(tuple, learned.get("vector_pieces", [])))
        self._subwords = Subwords(pieces, self._table) if pieces else None
        self.of = lru_cache(maxsize=50_000)(self._of)

    def _of(self, word: str) -> NDArray[np.float32]:
        """Zeros for a word that the vectors know nothing about."""
        if self._subwords and any(pieces := self._subwords.split(fold(word))):
            return np.asarray(self._subwords.embed([pieces])[0])
        row = self._rows.get(vector_key(word))
        return np.zeros(self.width, np.float32) if row is None else np.asarray(self._table[row])

    def directions(self, words: Sequence[str]) -> NDArray[np.float32]:
        vectors = np.stack([self.of(word) for word in words])
        return np.asarray(vectors / np.linalg.norm(vectors, axis=1, keepdims=True).clip(1e-6))


class Neighbours:
    def __init__(self, known: KnownWords, vectors: WordVectors) -> None:
        self._vectors = vectors
        self._directions = vectors.directions(known.words)
        self._seen = {share: counts.any(1) for share, counts in known.counts.items()}

    def of(self, word: str, share: int | None) -> tuple[NDArray[np.int64], NDArray[np.float32]]:
        """Their rows in the known words, and their cosines to the word."""
        cosines = self._directions @ self._vectors.directions([word])[0] * self._seen[share]
        rows = np.argpartition(-cosines, min(NEIGHBOURS, len(cosines)) - 1)[:NEIGHBOURS]
        rows = rows[cosines[rows] > 0]
        return rows, cosines[rows]
