"""Sums the weights of each token's features, and of its neighbours'."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, repeat
from typing import ClassVar

import numpy as np

from extraction.taggers.base import Training
from extraction.taggers.bio import tag_names
from extraction.taggers.reading import Passage
from extraction.taggers.sequence.chain import Scores
from extraction.taggers.sequence.known import numbered
from extraction.taggers.sequence.source import Learned, Source
from extraction.taggers.sequence.tagger import SequenceTagger

# The features of each token, each as "kind=value" or just "kind".
Features = Sequence[Sequence[str]]
WIDEST_REACH = 2


class LinearTagger(SequenceTagger[Features]):
    # How many tokens to either side see a kind of feature, where that is not one.
    reach: ClassVar[Mapping[str, int]] = {}
    # Without a chain each token is a sequence of its own, which makes a CRF a maximum-entropy classifier.
    chained: ClassVar[bool] = True
    l1: ClassVar[float] = 0.05
    l2: ClassVar[float] = 0.1

    def __init__(self, learned: Learned) -> None:
        super().__init__(learned)
        self._rows = numbered(learned["features"], first=1)

    def scores(self, passages: Sequence[Passage]) -> list[Scores]:
        return list(map(self._scores, passages))

    def _scores(self, passage: Passage) -> Scores:
        tokens = _features(self._sources, passage)
        rows = np.fromiter(map(self._rows.get, chain.from_iterable(tokens), repeat(0)), np.int64)
        firsts = np.cumsum([0, *map(len, tokens[:-1])])
        # What each token tells the one so many steps from it.
        told = np.add.reduceat(self.learned["weights"][rows], firsts)
        scores = np.zeros((len(tokens) + 2 * WIDEST_REACH, told.shape[2]), np.float32)
        for column in range(told.shape[1]):
            scores[column : column + len(tokens)] += told[:, column]
        return scores[WIDEST_REACH:-WIDEST_REACH]

    @classmethod
    def learn(cls, passages: Sequence[Passage], learned: Learned, training: Training) -> Learned:
        from extraction.taggers.linear.fitting import fit_weights  # brings in scikit-learn, which serving does without

        sources, tags = [source(learned) for source in cls.sources], numbered(tag_names(learned["labels"]))
        sequences = ((_features(sources, passage), [tags[tag] for tag in passage.tags]) for passage in passages)
        return fit_weights(cls, sequences, len(tags), training)


def _features(sources: Iterable[Source[Features]], passage: Passage) -> list[list[str]]:
    return [["bias", *chain(*parts)] for parts in zip(*(source(passage) for source in sources), strict=True)]
