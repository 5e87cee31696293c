"""The contract of whatever tells a tagger something about each token."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, Generic, TypeVar

from extraction.taggers.base import Training
from extraction.taggers.reading import Passage

# All that a tagger has learned, by name. Each value is a numpy array or fits in JSON.
Learned = dict[str, Any]
Evidence = TypeVar("Evidence", covariant=True)


class Source(ABC, Generic[Evidence]):
    @classmethod
    def learn(cls, passages: Sequence[Passage], training: Training) -> Learned:
        """What it must keep from training. It is made from that again whenever the model is loaded."""
        return {}

    def __init__(self, learned: Learned) -> None:
        self.learned = learned

    @abstractmethod
    def __call__(self, passage: Passage) -> Evidence: ...
