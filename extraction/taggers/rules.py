"""Oonk 6.3: rules own what has a syntax, which is contacts, addresses and an amount beside its currency."""

import re
from collections.abc import Iterator, Sequence

from extraction.document import Document
from extraction.spans import IDENTIFIER_LABELS, Span, fill_gaps
from extraction.taggers.base import Tagger

_SURE, _BAD_CHECKSUM, _PRICE = 0.99, 0.8, 0.85
_AMOUNT = r"(?:\d{1,3}(?: \d{3})+|\d+)(?:[.,]\d+)*(?:[kк](?!\w))?"
_AMOUNTS = rf"({_AMOUNT}(?:[-–]{_AMOUNT})?)"
_PRICE_BEFORE = re.compile(rf"(?<![\d.,a-zA-Z]){_AMOUNTS} ?\Z")
_PRICE_AFTER = re.compile(rf" ?{_AMOUNTS}")
_LONGEST_PRICE = 30


class RuleTagger(Tagger):
    name = "rules"
    labels = ["price", *IDENTIFIER_LABELS]

    def tag(self, documents: Sequence[Document]) -> list[list[Span]]:
        return [fill_gaps(identifier_spans(document), self._prices(document)) for document in documents]

    def _prices(self, document: Document) -> Iterator[Span]:
        text, tokens, position = document.text, document.tokens, 0
        for match in document.matches:
            if any(entry.label == "currency" for entry in match.entries):
                start, end = tokens.starts[match.first], tokens.ends[match.last - 1]
                before = _PRICE_BEFORE.search(text, max(position, start - _LONGEST_PRICE), start)
                after = _PRICE_AFTER.match(text, end) if end - start == 1 or text[start:end].isupper() else None
                # In "2 $35" the amount is the number that touches the sign.
                touching = after and after.start(1) == end and not (before and before.end(1) == start)
                if (found := after if touching else before or after) and found.start(1) >= position:
                    position = found.end(1)
                    yield Span(*found.span(1), "price", _PRICE, self.name)


def identifier_spans(document: Document) -> list[Span]:
    return [
        Span(
            found.start,
            found.end,
            found.label,
            _SURE if found.valid else _BAD_CHECKSUM,
            RuleTagger.name,
            found.value,
            {"kind": found.kind} if found.valid else {"kind": found.kind, "valid": False},
        )
        for found in document.identifiers
    ]
