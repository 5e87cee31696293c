"""Oonk 6.8: each attribute comes from the taggers that read it best."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Self

from extraction.document import Document
from extraction.spans import Span
from extraction.taggers.base import OPTIONS, Example, Tagger, Training, labels_of
from extraction.taggers.registry import tagger_class
from extraction.taggers.turns import Turn, combine
from extraction.training.choosing import choose_turns
from extraction.training.folds import cut_folds

_FILE = "ensemble.json"
# The one that downloads comes first, so that a failure does not wait for the others.
CANDIDATES = tuple(
    "bert-idcnn-crf bilstm-cnn-crf ldn bilstm-crf hybrid-crf crf maxent baseline rules dictionary".split()
)
# Every post is held out once, and all the folds together cost only as much as one more training.
_FOLDS = 2


class EnsembleTagger(Tagger):
    name = "ensemble"
    options = OPTIONS

    def __init__(self, members: Sequence[Tagger], turns: Sequence[Turn]) -> None:
        self.members = members
        self.turns = turns
        known = {member.name: member.labels for member in members}
        self.labels = sorted({label for turn in turns for name in turn.members for label in turn.labels or known[name]})

    def tag(self, documents: Sequence[Document]) -> list[list[Span]]:
        return combine({member.name: member.tag(documents) for member in self.members}, self.turns)

    @classmethod
    def fit(cls, examples: Sequence[Example], training: Training) -> Self:
        """Tries every candidate on sellers that it has not seen, then fits the chosen ones on all the examples."""
        proposals = {name: out_of_fold(name, examples, training) for name in training.members or CANDIDATES}
        turns = choose_turns(proposals, [example.spans for example in examples])
        turns = [turn._replace(labels=turn.labels or labels_of(examples)) for turn in turns]
        return cls([_fit(name, examples, training) for name in members_of(turns)], turns)

    def improved(self, new: Sequence[Example], replay: Sequence[Example], training: Training) -> Self:
        return type(self)([member.improved(new, replay, training) for member in self.members], self.turns)

    def save(self, folder: Path) -> None:
        (folder / _FILE).write_text(json.dumps([turn._asdict() for turn in self.turns], indent=1))
        for member in self.members:
            member.save(folder)

    @classmethod
    def load(cls, folder: Path) -> Self:
        turns = [Turn(**turn) for turn in json.loads((folder / _FILE).read_bytes())]
        return cls([tagger_class(name).load(folder) for name in members_of(turns)], turns)


def members_of(turns: Sequence[Turn]) -> list[str]:
    return list(dict.fromkeys(member for turn in turns for member in turn.members))


def out_of_fold(name: str, examples: Sequence[Example], training: Training) -> list[list[Span]]:
    found: dict[int, list[Span]] = {}
    for fold, (taught, held) in enumerate(cut_folds(examples, _FOLDS, training.seed)):
        seen = [examples[number] for number in taught]
        tagger = _fit(name, seen, training.reporting_as(f"Fold {fold + 1} of {_FOLDS}"))
        found |= dict(zip(held, tagger.tag([examples[number].document for number in held]), strict=True))
    # Rules and lexicons know labels that the data may lack.
    labels = set(labels_of(examples))
    return [[span for span in found[number] if span.label in labels] for number in range(len(examples))]


def _fit(name: str, examples: Sequence[Example], training: Training) -> Tagger:
    member = tagger_class(name)
    return member.fit(examples, training.only(member.options).reporting_as(name))
