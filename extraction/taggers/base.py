"""The contract that every tagger keeps."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, ClassVar, NamedTuple, Self

from extraction.document import Document
from extraction.errors import InputError
from extraction.spans import Span

_LARGEST_BIAS = 20
OPTIONS = ("sequence", "preprocess", "recall_bias", "vectors", "encoder", "dictionaries", "members")


class Example(NamedTuple):
    """A labelled text. The posts of one `group`, a seller, never fall on both sides of a split.

    A `partial` one says nothing of the words outside its spans, but for those `cleared` as no attribute.
    """

    document: Document
    spans: list[Span]
    group: str = ""
    partial: bool = False
    cleared: Sequence[tuple[int, int]] = ()


@dataclass(frozen=True)
class Training:
    seed: int = 0
    epochs: int | None = None
    report: Callable[[str], None] = lambda message: None
    # Told the share done at every step of a network. It may raise, to stop the training.
    progress: Callable[[float], None] = lambda done: None
    # Each tagger takes only those named in its `options`. None leaves the choice to it.
    sequence: str | None = None
    preprocess: Sequence[str] | None = None
    recall_bias: float | None = None
    vectors: Path | None = None
    encoder: str | None = None
    dictionaries: Path | None = None
    members: Sequence[str] | None = None

    def __post_init__(self) -> None:
        if self.epochs is not None and self.epochs < 1:
            raise InputError("Training needs at least one epoch.")
        if not 0 <= self.seed < 2**32:
            raise InputError(f"The seed must be from 0 to {2**32 - 1}.")
        if not abs(self.recall_bias or 0) <= _LARGEST_BIAS:
            raise InputError(f"The recall bias must be from -{_LARGEST_BIAS} to {_LARGEST_BIAS}.")

    def options_given(self) -> set[str]:
        return {option for option in OPTIONS if getattr(self, option) is not None}

    def only(self, options: Collection[str]) -> Self:
        dropped: dict[str, Any] = dict.fromkeys(self.options_given().difference(options))
        return replace(self, **dropped)

    def reporting_as(self, name: str) -> Self:
        return replace(self, report=lambda message: self.report(f"{name}: {message}"))


class Tagger(ABC):
    name: ClassVar[str]
    options: ClassVar[tuple[str, ...]] = ()
    labels: list[str]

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


def labels_of(examples: Sequence[Example]) -> list[str]:
    return sorted({span.label for example in examples for span in example.spans})
