"""A passage as the arrays that networks read, each with a row for every token."""

import zlib
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from extraction.taggers.base import Training
from extraction.taggers.reading import Passage
from extraction.taggers.sequence.grammar import parse
from extraction.taggers.sequence.known import numbered
from extraction.taggers.sequence.meaning import WordVectors
from extraction.taggers.sequence.source import Learned, Source
from extraction.text.words import shape
from extraction.training.vectors import CHARACTER_WIDTH, WORD_WIDTH, load_vectors

Arrays = dict[str, NDArray[Any]]
UNKNOWN = 0
# Rarer words stay unknown, so that the network learns what to do with one.
_LEAST_COUNT = 2
_SPELLED = 16
_PADDING, _GLUED = "\0", "\1"
CATEGORIES = 1024


class Words(Source[Arrays]):
    @classmethod
    def learn(cls, passages: Sequence[Passage], training: Training) -> Learned:
        return {"words": _common(word for passage in passages for word in passage.words)}

    def __init__(self, learned: Learned) -> None:
        self._rows = numbered(learned["words"], first=1)

    def __call__(self, passage: Passage) -> Arrays:
        return {"words": np.array([self._rows.get(word, UNKNOWN) for word in passage.words])}


class Characters(Source[Arrays]):
    """A word's first and last characters, after a mark if it touches the word before."""

    @classmethod
    def learn(cls, passages: Sequence[Passage], training: Training) -> Learned:
        characters = [_PADDING, _GLUED, *_common("".join(word for passage in passages for word in passage.written))]
        known = dict(zip(*load_vectors(training.vectors).characters, strict=True)) if training.vectors else {}
        blank = np.zeros(CHARACTER_WIDTH, np.float32)
        pretrained = np.stack([blank, *(known.get(character, blank) for character in characters)])
        return {"characters": characters, "character_vectors": pretrained}

    def __init__(self, learned: Learned) -> None:
        self._rows = numbered(learned["characters"], first=1)
        self._spell = lru_cache(maxsize=100_000)(self._spell_word)

    def __call__(self, passage: Passage) -> Arrays:
        return {"characters": np.array(list(map(self._spell, passage.written, passage.glued)))}

    def _spell_word(self, word: str, glued: bool) -> list[int]:
        marked = _GLUED * glued + word
        kept = marked if len(marked) <= _SPELLED else marked[: _SPELLED // 2] + marked[-_SPELLED // 2 :]
        return [self._rows.get(character, UNKNOWN) for character in kept.center(_SPELLED, _PADDING)]


class Vectors(Source[Arrays]):
    @classmethod
    def learn(cls, passages: Sequence[Passage], training: Training) -> Learned:
        return WordVectors.learn(training)

    def __init__(self, learned: Learned) -> None:
        self.vectors = WordVectors(learned)

    def __call__(self, passage: Passage) -> Arrays:
        return {"vectors": np.stack([self.vectors.of(word) for word in passage.written])}


class VectorsIfGiven(Vectors):
    """Zeros, unless `pretrain` made some."""

    @classmethod
    def learn(cls, passages: Sequence[Passage], training: Training) -> Learned:
        return WordVectors.learn(training) if training.vectors else {"vector_table": np.zeros((0, WORD_WIDTH))}


class Grammar(Source[Arrays]):
    def __call__(self, passage: Passage) -> Arrays:
        parts, chunks = zip(*parse(passage.written), strict=True)
        return {"parts": categories(parts), "chunks": categories(chunks)}


class Shapes(Source[Arrays]):
    def __call__(self, passage: Passage) -> Arrays:
        return {"shapes": categories(map(shape, passage.written))}


def categories(names: Iterable[str]) -> NDArray[np.int64]:
    """Hashing spares a list of the names. There are few of them, so they seldom collide."""
    return np.array([zlib.crc32(name.encode()) % CATEGORIES for name in names])


def _common(items: Iterable[str]) -> list[str]:
    return sorted(item for item, count in Counter(items).items() if count >= _LEAST_COUNT)
