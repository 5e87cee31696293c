"""Oonk 6.8: each attribute comes from the taggers that read it best."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple, Self

from extraction.document import Document
from extraction.spans import Span, fill_gaps
from extraction.taggers.base import Example, Tagger, Training
from extraction.taggers.registry import tagger_class

_FILE = "ensemble.json"


class Turn(NamedTuple):
    """One member adds its spans of these labels (None is all) where earlier turns have left room."""

    member: str
    labels: list[str] | None


class EnsembleTagger(Tagger):
    name = "ensemble"

    def __init__(self, members: Sequence[Tagger], turns: Sequence[Turn]) -> None:
        self.members = members
        self.turns = turns

    def tag(self, documents: Sequence[Document]) -> list[list[Span]]:
        return combine({member.name: member.tag(documents) for member in self.members}, self.turns)

    def improved(self, new: Sequence[Example], replay: Sequence[Example], training: Training) -> Self:
        return type(self)([member.improved(new, replay, training) for member in self.members], self.turns)

    def save(self, folder: Path) -> None:
        (folder / _FILE).write_text(json.dumps([turn._asdict() for turn in self.turns], indent=1))
        for member in self.members:
            member.save(folder)

    @classmethod
    def load(cls, folder: Path) -> Self:
        turns = [Turn(**turn) for turn in json.loads((folder / _FILE).read_bytes())]
        names = dict.fromkeys(turn.member for turn in turns)
        return cls([tagger_class(name).load(folder) for name in names], turns)


def combine(proposals: dict[str, list[list[Span]]], turns: Sequence[Turn]) -> list[list[Span]]:
    combined: list[list[Span]] = [[] for _ in next(iter(proposals.values()))]
    for member, labels in turns:
        combined = [
            fill_gaps(kept, spans if labels is None else [span for span in spans if span.label in labels])
            for kept, spans in zip(combined, proposals[member], strict=True)
        ]
    return combined
