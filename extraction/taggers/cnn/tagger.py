"""Serves the network through ONNX Runtime."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

from extraction.document import Document
from extraction.paths import SHIPPED_MODEL
from extraction.spans import Span
from extraction.taggers.base import Example, Tagger, Training, labels_of
from extraction.taggers.cnn.decoding import Decoding, decode
from extraction.taggers.cnn.features import Encoded, Encoder
from extraction.taggers.cnn.subwords import Subwords
from extraction.taggers.neural.runtime import open_session
from extraction.training.libraries import training_libraries

_SETTINGS, _GRAPH, _WEIGHTS = "cnn.json", "cnn.onnx", "cnn.npz"
# A longer text is read in overlapping windows, which bounds the memory that it takes.
_WINDOW, _MARGIN = 4000, 50


@dataclass
class CnnTagger(Tagger):
    """`graph` is the network in eight bits, for serving. `weights` is the same in sixteen, for further training."""

    name = "cnn"

    labels: list[str]
    subwords: Subwords
    graph: bytes = field(repr=False)
    weights: bytes = field(repr=False)
    decoding: Decoding = field(default_factory=Decoding)

    def __post_init__(self) -> None:
        self._session = open_session(self.graph)
        self._encoder = Encoder(self.subwords)

    def tag(self, documents: Sequence[Document]) -> list[list[Span]]:
        # One run for each document: its spans must not depend on which others came with it.
        return [
            decode(document, self.probabilities(document), self.labels, self.decoding, self.name)
            if document.tokens.words
            else []
            for document in documents
        ]

    def probabilities(self, document: Document) -> NDArray[np.float32]:
        encoded = self._encoder.encode(document)
        if len(encoded.words) <= _WINDOW:
            return self._run(encoded)
        parts = []
        for start in range(0, len(encoded.words), _WINDOW):
            window = slice(max(0, start - _MARGIN), start + _WINDOW + _MARGIN)
            used, words = np.unique(encoded.words[window], return_inverse=True)
            found = self._run(Encoded(encoded.vectors[used], encoded.spellings[used], words, encoded.flags[window]))
            parts.append(found[start - window.start :][:_WINDOW])
        return np.concatenate(parts)

    def _run(self, encoded: Encoded) -> NDArray[np.float32]:
        found: NDArray[np.float32] = self._session.run(None, encoded._asdict())[0]
        return found

    @classmethod
    def fit(cls, examples: Sequence[Example], training: Training) -> Self:
        return cls.fit_on(Subwords.load(SHIPPED_MODEL), examples, training)

    @classmethod
    def fit_on(cls, subwords: Subwords, examples: Sequence[Example], training: Training) -> Self:
        with training_libraries():
            from extraction.taggers.cnn.fitting import fit_network
        labels = labels_of(examples)
        return cls(labels, subwords, *fit_network(subwords, labels, examples, training))

    def improved(self, new: Sequence[Example], replay: Sequence[Example], training: Training) -> Self:
        with training_libraries():
            from extraction.taggers.cnn.improving import improve_network
        labels = self.labels + [label for label in labels_of([*new, *replay]) if label not in self.labels]
        fitted = improve_network(self.weights, self.subwords, labels, new, replay, training)
        return type(self)(labels, self.subwords, *fitted, self.decoding)

    def save(self, folder: Path) -> None:
        (folder / _SETTINGS).write_text(
            json.dumps({"labels": self.labels, "decoding": self.decoding._asdict()}, indent=1)
        )
        (folder / _GRAPH).write_bytes(self.graph)
        (folder / _WEIGHTS).write_bytes(self.weights)
        self.subwords.save(folder)

    @classmethod
    def load(cls, folder: Path) -> Self:
        settings = json.loads((folder / _SETTINGS).read_bytes())
        graph, weights = (folder / _GRAPH).read_bytes(), (folder / _WEIGHTS).read_bytes()
        return cls(settings["labels"], Subwords.load(folder), graph, weights, Decoding(**settings["decoding"]))
