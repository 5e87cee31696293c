"""A sequence tagger whose scores come from a network."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, ClassVar, NamedTuple

import numpy as np

from extraction.taggers.base import Training
from extraction.taggers.neural.inputs import Arrays
from extraction.taggers.neural.runtime import open_session
from extraction.taggers.reading import Passage
from extraction.taggers.sequence.chain import Scores
from extraction.taggers.sequence.source import Learned, Source
from extraction.taggers.sequence.tagger import SequenceTagger, batches_of_one_length
from extraction.training.libraries import training_libraries

if TYPE_CHECKING:
    from extraction.taggers.neural.parts import Part

_BATCH_TOKENS = 1024


class Recipe(NamedTuple):
    """A large data set gets fewer than `epochs`: about `tokens` are read in all."""

    epochs: int = 25
    tokens: int = 2_000_000
    step_tokens: int = 384
    rate: float = 4e-3
    averaged_epochs: int = 1
    crf: bool = True


class NeuralTagger(SequenceTagger[Arrays]):
    recipe: ClassVar[Recipe] = Recipe()

    @staticmethod
    @abstractmethod
    def layers(learned: Learned) -> "Part":
        """The network below its output layer. Import the parts here, as they need torch."""

    def __init__(self, learned: Learned) -> None:
        super().__init__(learned)
        self._session = open_session(learned["graph"].tobytes())
        self._inputs = [one.name for one in self._session.get_inputs()]

    def scores(self, passages: Sequence[Passage]) -> list[Scores]:
        rows = [encode(self._sources, passage) for passage in passages]
        found: dict[int, Scores] = {}
        for batch in batches_of_one_length(passages, _BATCH_TOKENS):
            arrays = stack([rows[number] for number in batch])
            found |= zip(batch, self._session.run(None, {name: arrays[name] for name in self._inputs})[0], strict=True)
        return [found[number] for number in range(len(passages))]

    @classmethod
    def learn(cls, passages: Sequence[Passage], learned: Learned, training: Training) -> Learned:
        with training_libraries():
            from extraction.taggers.neural.fitting import fit_network

            return fit_network(cls, passages, learned, training)


def encode(sources: Iterable[Source[Arrays]], passage: Passage) -> Arrays:
    return {name: array for source in sources for name, array in source(passage).items()}


def stack(rows: Sequence[Arrays]) -> Arrays:
    """The passages have as many tokens each, but their subword pieces need padding."""
    stacked = {}
    for name, first in rows[0].items():
        stacked[name] = np.zeros((len(rows), max(len(row[name]) for row in rows), *first.shape[1:]), first.dtype)
        for number, row in enumerate(rows):
            stacked[name][number, : len(row[name])] = row[name]
    return stacked
