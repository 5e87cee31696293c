"""Chen et al.: an encoder, an iterated dilated CNN, self-attention and a CRF, and then the slang dictionaries."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Self

from extraction.decoding import guess_encoding, read_lines
from extraction.document import Document
from extraction.errors import InputError
from extraction.lexicon import lexicon
from extraction.spans import LABELS, Span, fill_gaps
from extraction.taggers.base import Example, Training, labels_of
from extraction.taggers.bert_crf import BertCrfTagger
from extraction.taggers.phrases import Phrases
from extraction.taggers.sequence.source import Learned
from extraction.text.words import stems

if TYPE_CHECKING:
    from extraction.taggers.neural.parts import Part

_BLOCKS, _DILATIONS = 4, (1, 1, 2)
_LISTED_CONFIDENCE = 0.7
# These mean nothing without an amount beside them.
_NOT_SLANG = ("currency", "payment_period")
_SHORTEST_SLANG = 3


class BertIdcnnCrfTagger(BertCrfTagger):
    name = "bert-idcnn-crf"
    options = (*BertCrfTagger.options, "dictionaries")

    @staticmethod
    def layers(learned: Learned) -> "Part":
        from extraction.taggers.neural import encoder, parts

        layer: Part = parts.Dense(encoder.Encoder(learned), 192, dropped=0.1, rectified=False)
        for _ in range(_BLOCKS):
            layer = parts.DilatedBlock(layer, _DILATIONS, dropped=0.05)
        return parts.SelfAttention(layer, dropped=0.05)

    def __init__(self, learned: Learned) -> None:
        super().__init__(learned)
        self._slang = Phrases(learned.get("slang", []))
        self.labels = sorted({*self.labels, *self._slang.labels})

    def tag(self, documents: Sequence[Document]) -> list[list[Span]]:
        return list(map(self._with_slang, documents, super().tag(documents)))

    def _with_slang(self, document: Document, spans: list[Span]) -> list[Span]:
        """The longer of a match and a span wins, and the dictionary where they are the same words."""
        _, starts, ends = document.tokens
        listed = [
            Span(starts[line[first]], ends[line[last - 1]], label, _LISTED_CONFIDENCE, self.name)
            for line in document.lines()
            for first, last, label in self._slang.both_ways(document.stems[line.start : line.stop])
        ]
        agreed = {(span.start, span.end, span.label) for span in listed}
        inner = {position for span in listed for position in range(span.start, span.end)}
        kept = [
            span
            for span in spans
            if (span.start, span.end, span.label) in agreed or not inner.issuperset(range(span.start, span.end))
        ]
        return fill_gaps(kept, listed)

    @classmethod
    def fit(cls, examples: Sequence[Example], training: Training) -> Self:
        if training.dictionaries:
            slang = list(_read_dictionaries(training.dictionaries))
        else:
            slang = _from_lexicons(labels_of(examples))
        return cls(super().fit(examples, training).learned | {"slang": [(stems(term), label) for term, label in slang]})


def _read_dictionaries(folder: Path) -> Iterator[tuple[str, str]]:
    if not (files := sorted(path for path in folder.iterdir() if path.suffix.lower() == ".txt")):
        raise InputError(f"{folder} holds no dictionaries. Give a file LABEL.txt for each label, with one term a line.")
    for path in files:
        yield from ((line.strip(), path.stem) for line in read_lines(path, guess_encoding(path)))


def _from_lexicons(labels: list[str]) -> list[tuple[str, str]]:
    """Another label set may mean something else by the same names, and gets none."""
    wanted = set(labels).difference(_NOT_SLANG) if set(labels) <= set(LABELS) else set()
    return [
        (entry.spelling, entry.label)
        for entry in lexicon().entries
        if entry.label in wanted and not entry.ambiguous and len(entry.spelling) >= _SHORTEST_SLANG
    ]
