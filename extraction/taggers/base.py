"""The contract that every tagger keeps."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar, NamedTuple, Self

from extraction.document import Document
from extraction.spans import Span


class Example(NamedTuple):
    """A labelled text. The posts of one `group`, a seller, never fall on both sides of a split."""

    document: Document
    spans: list[Span]
    group: str = ""


@dataclass(frozen=True)
class Training:
    seed: int = 0
    epochs: int | None = None
    report: Callable[[str], None] = lambda message: None


class Tagger(ABC):
    name: ClassVar[str]

    @abstractmethod
    def tag(self, documents: Sequence[Document]) -> list[list[Span]]:
        """The spans of each document: in order, not overlapping, none crossing a line."""

    # A tagger that learns nothing has nothing to fit, save or load.

    @classmethod
    def fit(cls, examples: Sequence[Example], training: Training) -> Self:
        return cls()

    def improved(self, new: Sequence[Example], replay: Sequence[Example], training: Training) -> Self:
        """A tagger that has learned from `new` too. `replay` is what it was trained on, so that it forgets nothing."""
        return self.fit([*replay, *new], training)

    def save(self, folder: Path) -> None:
        return

    @classmethod
    def load(cls, folder: Path) -> Self:
        return cls()
