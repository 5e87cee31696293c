"""Oonk 6.8: each attribute comes from the taggers that read it best."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Self

from extraction.document import Document
from extraction.spans import Span
from extraction.taggers.base import Example, Tagger, Training
from extraction.taggers.registry import tagger_class
from extraction.taggers.turns import Turn, combine
from extraction.training.choosing import choose_turns, split_by_seller

_FILE = "ensemble.json"
CANDIDATES = ("cnn", "hybrid-crf", "rules", "dictionary")


class EnsembleTagger(Tagger):
    name = "ensemble"

    def __init__(self, members: Sequence[Tagger], turns: Sequence[Turn]) -> None:
        self.members = members
        self.turns = turns

    def tag(self, documents: Sequence[Document]) -> list[list[Span]]:
        return combine({member.name: member.tag(documents) for member in self.members}, self.turns)

    @classmethod
    def fit(cls, examples: Sequence[Example], training: Training) -> Self:
        """Tries every candidate on held-out sellers, then fits the chosen ones on all the examples."""
        seen, held = split_by_seller(examples, training.seed)
        documents = [example.document for example in held]
        proposals = {name: tagger_class(name).fit(seen, training).tag(documents) for name in CANDIDATES}
        turns = choose_turns(proposals, [example.spans for example in held])
        return cls([tagger_class(name).fit(examples, training) for name in _members(turns)], turns)

    def improved(self, new: Sequence[Example], replay: Sequence[Example], training: Training) -> Self:
        return type(self)([member.improved(new, replay, training) for member in self.members], self.turns)

    def save(self, folder: Path) -> None:
        (folder / _FILE).write_text(json.dumps([turn._asdict() for turn in self.turns], indent=1))
        for member in self.members:
            member.save(folder)

    @classmethod
    def load(cls, folder: Path) -> Self:
        turns = [Turn(**turn) for turn in json.loads((folder / _FILE).read_bytes())]
        return cls([tagger_class(name).load(folder) for name in _members(turns)], turns)


def _members(turns: Sequence[Turn]) -> list[str]:
    return list(dict.fromkeys(turn.member for turn in turns))
