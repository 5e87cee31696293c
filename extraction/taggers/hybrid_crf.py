"""Oonk 6.5: a linear-chain CRF over each line, told what the rules and dictionaries found."""

import tempfile
from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Self

import pycrfsuite

from extraction.document import Document
from extraction.spans import Span
from extraction.taggers.base import Example, Tagger, Training
from extraction.taggers.bio import to_spans, to_tags
from extraction.taggers.dictionary import DictionaryTagger
from extraction.taggers.rules import RuleTagger
from extraction.text.words import fold, shape, stem

_FILE = "model.crfsuite"
_WINDOW = (-3, -2, -1, 1, 2, 3)
_HEADING_WORDS = 4


class HybridCrfTagger(Tagger):
    name = "hybrid-crf"

    def __init__(self, weights: bytes) -> None:
        self.weights = weights  # CRFsuite reads them in place, so they must outlive it
        self.crf = pycrfsuite.Tagger()
        self.crf.open_inmemory(weights)

    def tag(self, documents: Sequence[Document]) -> list[list[Span]]:
        return [list(self._spans(document)) for document in documents]

    def _spans(self, document: Document) -> Iterator[Span]:
        for line, features in _featured_lines(document):
            tags = self.crf.tag(features)
            confidences = [self.crf.marginal(tag, position) for position, tag in enumerate(tags)]
            yield from to_spans(document, line, tags, confidences, self.name)

    @classmethod
    def fit(cls, examples: Sequence[Example], training: Training) -> Self:
        from sklearn_crfsuite import CRF  # brings in scikit-learn, which serving does without

        lines, answers = [], []
        for example in examples:
            tags = to_tags(example.document, example.spans)
            for line, features in _featured_lines(example.document):
                lines.append(features)
                answers.append(tags[line.start : line.stop])
        training.report(f"Fitting a CRF on {len(lines):,} lines")
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, _FILE)
            iterations = training.epochs or 100
            crf = CRF(
                c1=0.05, c2=0.1, max_iterations=iterations, all_possible_transitions=True, model_filename=str(path)
            )
            crf.fit(lines, answers)
            return cls(path.read_bytes())

    def save(self, folder: Path) -> None:
        (folder / _FILE).write_bytes(self.weights)

    @classmethod
    def load(cls, folder: Path) -> Self:
        return cls((folder / _FILE).read_bytes())


def _featured_lines(document: Document) -> Iterator[tuple[range, list[list[str]]]]:
    tokens = document.tokens
    # What a token's neighbours are told about it.
    shared = [[f"stem={stem(word)}", f"shape={shape(word)}"] for word in tokens.words]
    for tagger in (RuleTagger(), DictionaryTagger()):
        for position, tag in enumerate(to_tags(document, tagger.tag([document])[0])):
            shared[position].append(f"{tagger.name}={tag}")
    for match in document.matches:
        for position in range(match.first, match.last):
            shared[position] += sorted({f"listed={entry.label}" for entry in match.entries})
    heading: list[str] = []
    for line in document.lines():
        features = []
        for position in line:
            own = [*_spelling_features(tokens.words[position]), *shared[position], *heading]
            if position > line.start and tokens.starts[position] == tokens.ends[position - 1]:
                own.append("glued")
            for step in _WINDOW:
                seen = shared[position + step] if position + step in line else ["edge"]
                own += [f"{step}:{feature}" for feature in seen]
            features.append(own)
        yield line, features
        if tokens.words[line[-1]] == ":":
            heading = [f"heading={document.stems[position]}" for position in line[-_HEADING_WORDS:-1]]


@lru_cache(maxsize=50_000)
def _spelling_features(word: str) -> tuple[str, ...]:
    low = fold(word)
    return (
        "bias",
        f"word={low}",
        f"prefix={low[:3]}",
        f"opening={low[:5]}",
        f"suffix={low[-3:]}",
        f"length={min(len(word), 12)}",
    )
