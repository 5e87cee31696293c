"""Oonk 6.1: the training spans as a dictionary, case folded. The longest match wins."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Self

from extraction.document import Document
from extraction.spans import Span
from extraction.taggers.base import Example, Tagger, Training
from extraction.taggers.phrases import Phrases
from extraction.text.words import fold

_FILE = "baseline.json"
_CONFIDENCE = 0.5


class BaselineTagger(Tagger):
    name = "baseline"

    def __init__(self, phrases: Phrases) -> None:
        self.phrases = phrases
        self.labels = phrases.labels

    def tag(self, documents: Sequence[Document]) -> list[list[Span]]:
        return [list(self._spans(document)) for document in documents]

    def _spans(self, document: Document) -> Iterator[Span]:
        words, starts, ends = document.tokens
        for first, last, label in self.phrases.forwards(list(map(fold, words))):
            yield Span(starts[first], ends[last - 1], label, _CONFIDENCE, self.name)

    @classmethod
    def fit(cls, examples: Sequence[Example], training: Training) -> Self:
        """Words that were given several labels keep the commonest."""
        seen: defaultdict[tuple[str, ...], Counter[str]] = defaultdict(Counter)
        for document, spans, *_ in examples:
            for span in spans:
                positions = document.tokens_of(span.start, span.end)
                seen[tuple(fold(document.tokens.words[position]) for position in positions)][span.label] += 1
        training.report(f"Listed {len(seen):,} phrases")
        return cls(Phrases([(words, labels.most_common(1)[0][0]) for words, labels in seen.items()]))

    def save(self, folder: Path) -> None:
        (folder / _FILE).write_text(json.dumps(self.phrases.entries))

    @classmethod
    def load(cls, folder: Path) -> Self:
        return cls(Phrases(json.loads((folder / _FILE).read_bytes())))
