"""Al-Nabki et al. 2020: Aguilar's network, with the Local Distance Neighbor feature in place of its gazetteer."""

from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from extraction.taggers.base import Training
from extraction.taggers.neural.inputs import Arrays, Characters, Grammar, Shapes, Vectors
from extraction.taggers.neural.tagger import NeuralTagger, Recipe
from extraction.taggers.reading import Passage
from extraction.taggers.sequence.known import KnownWords
from extraction.taggers.sequence.meaning import Neighbours
from extraction.taggers.sequence.source import Learned

if TYPE_CHECKING:
    from extraction.taggers.neural.parts import Part

_OUTSIDE_NOISE = 1.0


def trend(cosines: NDArray[np.float32], counts: NDArray[np.int64]) -> NDArray[np.float32]:
    """Equations 2 to 4: each label's share, from the neighbours' cosines and how often each had each label."""
    had = counts > 0
    likelihood = np.exp(cosines) @ ((1 + counts) * had) * had.sum(0)
    likelihood[0] += _OUTSIDE_NOISE
    return np.asarray(likelihood / likelihood.sum(), np.float32)


class VectorsAndTrends(Vectors):
    @classmethod
    def learn(cls, passages: Sequence[Passage], training: Training) -> Learned:
        return super().learn(passages, training) | KnownWords.learn(passages)

    def __init__(self, learned: Learned) -> None:
        super().__init__(learned)
        self._known = KnownWords(learned)
        self._neighbours = Neighbours(self._known, self.vectors)
        self._trend = lru_cache(maxsize=100_000)(self._trend_of)

    def __call__(self, passage: Passage) -> Arrays:
        trends = np.stack([self._trend(word, passage.share) for word in passage.words])
        return super().__call__(passage) | {"trends": trends}

    def _trend_of(self, word: str, share: int | None) -> NDArray[np.float32]:
        rows, cosines = self._neighbours.of(word, share)
        return trend(cosines, self._known.counts[share][rows])


class LdnTagger(NeuralTagger):
    name = "ldn"
    options = (*NeuralTagger.options, "vectors")
    sources = (VectorsAndTrends, Characters, Shapes, Grammar)
    recipe = Recipe(epochs=20)

    @staticmethod
    def layers(learned: Learned) -> "Part":
        from extraction.taggers.neural import parts

        characters = parts.Dense(parts.CharacterCnn(learned, 48, layers=2, average=True), 32)
        word = parts.Joined(
            parts.pretrained_vectors(learned), parts.Embedding("parts", 32), parts.Embedding("shapes", 32)
        )
        trends = parts.Dense(parts.Given("trends", learned["known_counts"].shape[2]), 32)
        return parts.Dense(parts.Joined(characters, parts.BiLstm(word, 200, dropped=0.4), trends), 100, dropped=0.3)
