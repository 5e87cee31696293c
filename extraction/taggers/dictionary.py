"""Oonk 6.2: the longest lexicon entry, on word forms."""

import re
from collections.abc import Iterator, Sequence

from extraction.document import Document
from extraction.spans import IDENTIFIER_LABELS, LABELS, Span
from extraction.taggers.base import Tagger

_CONFIDENCE = 0.7
_DIGIT = re.compile(r"\d")
# "BTC" is a currency and "month" a payment period only near an amount.
_REACH = {"currency": 2, "payment_period": 14}


class DictionaryTagger(Tagger):
    name = "dictionary"
    labels = [label for label in LABELS if label not in (*IDENTIFIER_LABELS, "price", "nickname")]

    def tag(self, documents: Sequence[Document]) -> list[list[Span]]:
        return [list(self._spans(document)) for document in documents]

    def _spans(self, document: Document) -> Iterator[Span]:
        text, tokens = document.text, document.tokens
        for match in document.matches:
            start, end = tokens.starts[match.first], tokens.ends[match.last - 1]
            for entry in match.entries:
                if reach := _REACH.get(entry.label):
                    fits = bool(_DIGIT.search(text, max(0, start - reach), end + 2))
                else:
                    fits = entry.is_certain(text[start:end])
                if fits:
                    yield Span(start, end, entry.label, _CONFIDENCE, self.name)
                    break
