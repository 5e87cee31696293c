"""DM_NLP (Ma et al. 2018): a BiLSTM-CNN-CRF with linguistic features and averaged checkpoints."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from extraction.taggers.base import Training
from extraction.taggers.neural.inputs import Arrays, Characters, Grammar, Vectors, Words, categories
from extraction.taggers.neural.tagger import NeuralTagger, Recipe
from extraction.taggers.reading import LOWERCASE, Passage, Reading
from extraction.taggers.sequence.annotations import rule_and_dictionary_tags
from extraction.taggers.sequence.meaning import WordVectors
from extraction.taggers.sequence.source import Learned, Source

if TYPE_CHECKING:
    from extraction.taggers.neural.parts import Part

_CLUSTERS = 50


class Entities(Source[Arrays]):
    """Another recogniser's labels: here the rules' and lexicons'."""

    def __call__(self, passage: Passage) -> Arrays:
        return {"entities": categories(map(" ".join, rule_and_dictionary_tags(passage)))}


class ClusteredVectors(Vectors):
    """With each word's class among fifty. K-means over the vectors stands in for Brown clustering."""

    @classmethod
    def learn(cls, passages: Sequence[Passage], training: Training) -> Learned:
        from sklearn.cluster import MiniBatchKMeans

        learned = super().learn(passages, training)
        words = sorted({word for passage in passages for word in passage.written})
        means = MiniBatchKMeans(min(_CLUSTERS, len(words)), random_state=training.seed)
        return learned | {"clusters": means.fit(WordVectors(learned).directions(words)).cluster_centers_}

    def __init__(self, learned: Learned) -> None:
        super().__init__(learned)
        self._centres = learned["clusters"]

    def __call__(self, passage: Passage) -> Arrays:
        nearness = self.vectors.directions(passage.written) @ self._centres.T - np.square(self._centres).sum(1) / 2
        return super().__call__(passage) | {"clusters": nearness.argmax(1)}


class BiLstmCnnCrfTagger(NeuralTagger):
    name = "bilstm-cnn-crf"
    options = (*NeuralTagger.options, "vectors")
    sources = (Words, ClusteredVectors, Characters, Grammar, Entities)
    reading = Reading(preprocess=[LOWERCASE])
    recipe = Recipe(epochs=20, averaged_epochs=5)

    @staticmethod
    def layers(learned: Learned) -> "Part":
        from extraction.taggers.neural import parts

        token = parts.Joined(
            parts.pretrained_vectors(learned),
            parts.word_embedding(learned, 50),
            parts.CharacterCnn(learned, 64),
            *(parts.Embedding(feature, 24) for feature in ("parts", "chunks", "entities", "clusters")),
        )
        return parts.BiLstm(token, 256, dropped=0.4)
