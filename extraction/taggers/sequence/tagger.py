"""A tagger that scores every tag at every token of a sequence, and decodes the best chain of them."""

import json
from abc import abstractmethod
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import ClassVar, Generic, Self

import numpy as np

from extraction.document import Document
from extraction.errors import InputError
from extraction.spans import Span, by_start
from extraction.taggers.base import Example, Tagger, Training, labels_of
from extraction.taggers.bio import tag_names, to_spans
from extraction.taggers.reading import LINE_BREAK, Passage, Reading
from extraction.taggers.sequence.chain import Chain, Scores
from extraction.taggers.sequence.source import Evidence, Learned, Source

_BATCH_TOKENS = 4096
_SURELY = 1e3


class SequenceTagger(Tagger, Generic[Evidence]):
    options: ClassVar[tuple[str, ...]] = ("sequence", "preprocess", "recall_bias")
    sources: Sequence[type[Source[Evidence]]]
    reading: ClassVar[Reading] = Reading()
    # Taken off the score of "outside": a missed attribute costs an investigator more than a false one.
    recall_bias: ClassVar[float] = 1.0

    def __init__(self, learned: Learned) -> None:
        self.learned = learned
        self.labels = learned["labels"]
        self._sources = [source(learned) for source in self.sources]
        self._chain = Chain(learned["transitions"])

    @abstractmethod
    def scores(self, passages: Sequence[Passage]) -> list[Scores]:
        """Tokens × tags for each passage of one document."""

    @classmethod
    @abstractmethod
    def learn(cls, passages: Sequence[Passage], learned: Learned, training: Training) -> Learned:
        """The weights, with the chain's as `transitions`. `learned` is what the sources have kept."""

    def tag(self, documents: Sequence[Document]) -> list[list[Span]]:
        reading, names = Reading(**self.learned["reading"]), tag_names(self.learned["labels"])
        passages: list[Passage] = []
        scores: list[Scores] = []
        for document in dict.fromkeys(documents):
            if own := list(reading.passages(document)):
                passages += own
                scores += self.scores(own)
        found: defaultdict[Document, list[Span]] = defaultdict(list)
        for batch in batches_of_one_length(passages, _BATCH_TOKENS):
            stacked = np.stack([scores[number] for number in batch])
            breaks = np.array([[word == LINE_BREAK for word in passages[number].words] for number in batch])
            stacked[..., 0] += np.where(breaks, _SURELY, -self.learned["recall_bias"])
            for number, tags, confidences in zip(batch, *self._chain.decode(stacked), strict=True):
                document, positions = passages[number].document, passages[number].positions
                named = [names[tag] for tag in tags.tolist()]
                found[document] += to_spans(document, positions, named, confidences.tolist(), self.name)
        return [sorted(found[document], key=by_start) for document in documents]

    @classmethod
    def fit(cls, examples: Sequence[Example], training: Training) -> Self:
        reading = cls.reading._replace(
            sequence=training.sequence or cls.reading.sequence,
            preprocess=cls.reading.preprocess if training.preprocess is None else training.preprocess,
        )
        passages = [passage for example in examples for passage in reading.labelled_passages(example)]
        if not passages:
            raise InputError("The preprocessing leaves no words to learn from.")
        learned: Learned = {
            "labels": labels_of(examples),
            "reading": reading._asdict(),
            "recall_bias": cls.recall_bias if training.recall_bias is None else training.recall_bias,
        }
        for source in cls.sources:
            learned |= source.learn(passages, training)
        return cls(learned | cls.learn(passages, learned, training))

    def save(self, folder: Path) -> None:
        arrays = {name: value for name, value in self.learned.items() if isinstance(value, np.ndarray)}
        np.savez(folder / f"{self.name}.npz", allow_pickle=False, **arrays)
        rest = {name: value for name, value in self.learned.items() if name not in arrays}
        (folder / f"{self.name}.json").write_text(json.dumps(rest))

    @classmethod
    def load(cls, folder: Path) -> Self:
        with np.load(folder / f"{cls.name}.npz") as arrays:
            return cls(json.loads((folder / f"{cls.name}.json").read_bytes()) | dict(arrays))


def batches_of_one_length(passages: Sequence[Passage], tokens: int) -> Iterator[list[int]]:
    """The numbers of passages that stack without padding, so that nothing needs a mask."""
    by_length: defaultdict[int, list[int]] = defaultdict(list)
    for number, passage in enumerate(passages):
        by_length[len(passage.words)].append(number)
    for length, numbers in by_length.items():
        size = max(1, tokens // length)
        yield from (numbers[first : first + size] for first in range(0, len(numbers), size))
