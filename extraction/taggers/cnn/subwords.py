"""Pretrained vectors for any word, from the pieces that it is made of."""

import json
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray
from tokenizers.models import Unigram

_PIECES, _VECTORS = "subwords.json", "subwords.npy"
WORD_START = "▁"
# The vectors have unit variance and are stored as bytes, in steps of this size.
STEP = 1 / 24
_LONGEST_WORD = 30


class Subwords:
    def __init__(self, pieces: list[tuple[str, float]], vectors: NDArray[np.int8]) -> None:
        """`pieces` are those of a unigram model with their log-probabilities. The first stands for the unknown."""
        self.pieces = pieces
        self.vectors = vectors
        self._model = Unigram(pieces, 0, False)

    def split(self, word: str) -> list[int]:
        pieces = self._model.tokenize(WORD_START + word[:_LONGEST_WORD])
        return [piece.id for piece in pieces if piece.value != WORD_START] or [0]

    def embed(self, words: list[list[int]]) -> NDArray[np.float32]:
        """The first piece says most about a word, so it weighs as much as all of them together."""
        counts = np.fromiter(map(len, words), np.int64, len(words))
        firsts = counts.cumsum() - counts
        rows = self.vectors[[piece for word in words for piece in word]].astype(np.float32)
        means = np.add.reduceat(rows, firsts) / counts[:, None].astype(np.float32)
        embedded: NDArray[np.float32] = (means + rows[firsts]) * np.float32(STEP / 2)
        return embedded

    def save(self, folder: Path) -> None:
        (folder / _PIECES).write_text(json.dumps(self.pieces, ensure_ascii=False), encoding="utf-8")
        np.save(folder / _VECTORS, self.vectors)

    @classmethod
    def load(cls, folder: Path) -> Self:
        pieces = json.loads((folder / _PIECES).read_bytes())
        # Mapped, so that workers share one copy.
        return cls(list(map(tuple, pieces)), np.asarray(np.load(folder / _VECTORS, mmap_mode="r")))
