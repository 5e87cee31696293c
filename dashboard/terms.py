"""A case's own lexicon, laid over what the model finds. It needs no training, and so works at once."""

from collections import defaultdict
from collections.abc import Iterator

from dashboard.models import Case, Term
from extraction.amending import Mark, amend
from extraction.document import Document
from extraction.spans import Span
from extraction.taggers.phrases import Phrases
from extraction.text.words import stems

LEXICON_TAGGER = "lexicon"
_CONFIDENCE = 0.9


class CaseTerms:
    def __init__(self, case: Case) -> None:
        self._by_stems: defaultdict[str, list[Term]] = defaultdict(list)
        for term in case.terms.order_by("pk"):
            self._by_stems[" ".join(stems(term.spelling))].append(term)
        self._phrases = Phrases((key.split(" "), key) for key in self._by_stems)

    def names_a_service(self, text: str) -> bool:
        return any(term.label == "service" and term.term for _, _, terms in self._matches(text) for term in terms)

    def over(self, text: str, spans: list[Span]) -> list[Span]:
        """A term takes the place of the spans within it. A longer span stays, as does a contact or an address."""
        if not (matches := list(self._matches(text))):
            return spans
        at = {position: span for span in spans for position in range(span.start, span.end)}
        marks = []
        for start, end, terms in matches:
            touched = [at[position] for position in range(start, end) if position in at]
            if any(span.start < start or end < span.end or "kind" in span.details for span in touched):
                continue
            if meant := [term for term in terms if term.term]:
                marks.append(Mark(start, end, meant[-1].label, meant[-1].term, "", LEXICON_TAGGER, _CONFIDENCE))
            elif {span.label for span in touched} & {term.label for term in terms}:
                marks.append(Mark(start, end))
        return amend(text, spans, marks)

    def _matches(self, text: str) -> Iterator[tuple[int, int, list[Term]]]:
        if self._by_stems:
            document = Document(text)
            for first, last, key in self._phrases.forwards(document.stems):
                yield document.tokens.starts[first], document.tokens.ends[last - 1], self._by_stems[key]
