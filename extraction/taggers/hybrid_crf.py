"""Oonk 6.5: the CRF, also told what rules, dictionaries, a part-of-speech tagger and word vectors say."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from extraction.taggers.base import Training
from extraction.taggers.crf import CrfTagger
from extraction.taggers.linear.features import AllFeatures
from extraction.taggers.linear.tagger import Features, LinearTagger
from extraction.taggers.reading import Passage
from extraction.taggers.sequence.annotations import rule_and_dictionary_tags
from extraction.taggers.sequence.grammar import parse
from extraction.taggers.sequence.known import KnownWords
from extraction.taggers.sequence.meaning import Neighbours, WordVectors
from extraction.taggers.sequence.source import Learned, Source

_STRONGEST_DIMENSIONS = 12


class RuleAndDictionaryFeatures(Source[Features]):
    def __call__(self, passage: Passage) -> Features:
        return [(f"rule={rule}", f"listed={listed}") for rule, listed in rule_and_dictionary_tags(passage)]


class GrammarFeatures(Source[Features]):
    def __call__(self, passage: Passage) -> Features:
        return [(f"part={part}",) for part, _ in parse(passage.written)]


class VectorFeatures(Source[Features]):
    """A word's most similar words, and the dimensions in which its vector stands out."""

    @classmethod
    def learn(cls, passages: Sequence[Passage], training: Training) -> Learned:
        return WordVectors.learn(training)

    def __init__(self, learned: Learned) -> None:
        self.known, self.vectors = KnownWords(learned), WordVectors(learned)
        self.neighbours = Neighbours(self.known, self.vectors)
        self._of_word = lru_cache(maxsize=100_000)(self._describe)

    def __call__(self, passage: Passage) -> Features:
        return list(map(self._of_word, passage.words))

    def _describe(self, word: str) -> list[str]:
        vector, (rows, _) = self.vectors.of(word), self.neighbours.of(word, None)
        strongest = np.argsort(-abs(vector))[:_STRONGEST_DIMENSIONS]
        return [
            *(f"similar={self.known.words[row]}" for row in rows),
            *(f"dimension={number} {vector[number] > 0}" for number in strongest if vector[number]),
        ]


class HybridCrfTagger(LinearTagger):
    name = "hybrid-crf"
    options = (*LinearTagger.options, "vectors")
    sources = (AllFeatures, RuleAndDictionaryFeatures, GrammarFeatures, VectorFeatures)
    reach = {**CrfTagger.reach, "rule": 2, "listed": 2, "similar": 0, "dimension": 0}
