"""A case's own lexicon, laid over what the model finds. It needs no training, and so works at once.

A Term's spelling is some words, or one of three things that are written like this:

    ?words   names a span that a tagger found but never makes one, as in the shipped lexicons
    =spam    the whole term "spam", however it is spelled
    (empty)  no words at all: the row says that its term is abuse
"""

from collections.abc import Iterator
from functools import cached_property

from dashboard.models import Case
from extraction.amending import LEXICON_TAGGER, Mark, amend
from extraction.document import Document
from extraction.lexicon import Entry, Lexicon
from extraction.spans import Span
from extraction.text.words import stems
from extraction.values.vocabulary import abuse_terms, is_term

ONLY_NAMES, WHOLE_TERM, ABUSE = "?", "=", ""
_CONFIDENCE = 0.9


def words_of(spelling: str) -> str:
    """What is looked for in posts. Empty for a row that is about a whole term."""
    return "" if spelling.startswith(WHOLE_TERM) else spelling.removeprefix(ONLY_NAMES)


def word_forms(words: str) -> tuple[str, ...]:
    """Equal for spellings that match the same words."""
    return tuple(stem for stem in stems(words) if stem != "-")


class CaseTerms:
    def __init__(self, case: Case) -> None:
        rows = list(case.terms.order_by("pk").values_list("label", "spelling", "term"))
        self._renamed = {(label, old[1:]): new for label, old, new in rows if old.startswith(WHOLE_TERM)}
        self._entries = [
            Entry(label, self.name(label, term), words, ambiguous=words != spelling)
            for label, spelling, term in rows
            if (words := words_of(spelling))
        ]
        abuse = abuse_terms().union(term for _, spelling, term in rows if spelling == ABUSE)
        self.abuse = abuse.union(self.name("content", term) for term in abuse)
        self._own = {(label, term) for label, _, term in rows}

    def name(self, label: str, term: str) -> str:
        """What this case calls a term."""
        return self._renamed.get((label, term), term)

    def is_term(self, label: str, value: str) -> bool:
        return is_term(label, value) or (label, value) in self._own

    def names_a_service(self, text: str) -> bool:
        if not self._entries:
            return False
        entries = (entry for _, _, entries in self._matches(text) for entry in entries)
        return any(entry.label == "service" and entry.term and not entry.ambiguous for entry in entries)

    def over(self, text: str, spans: list[Span]) -> list[Span]:
        """A term takes the place of the spans within it. A longer span stays, as does a contact or an address."""
        if not self._own:
            return spans
        marks = {
            span.start: _named(span, new) for span in spans if (new := self._renamed.get((span.label, span.value)))
        }
        matches = list(self._matches(text))
        at = {position: span for span in spans for position in range(span.start, span.end)} if matches else {}
        for start, end, entries in matches:
            touched = {at[position].start: at[position] for position in range(start, end) if position in at}
            if any(span.start < start or end < span.end or "kind" in span.details for span in touched.values()):
                continue
            labels = {span.label for span in touched.values()}
            if meant := [entry for entry in entries if entry.term and (not entry.ambiguous or entry.label in labels)]:
                for replaced in touched:
                    marks.pop(replaced, None)
                marks[start] = Mark(start, end, meant[-1].label, meant[-1].term, "", LEXICON_TAGGER, _CONFIDENCE)
            else:
                forbidden = {entry.label for entry in entries}
                marks |= {
                    span.start: Mark(span.start, span.end) for span in touched.values() if span.label in forbidden
                }
        return amend(text, spans, list(marks.values()))

    @cached_property
    def _lexicon(self) -> Lexicon:
        return Lexicon(self._entries)

    def _matches(self, text: str) -> Iterator[tuple[int, int, list[Entry]]]:
        if self._entries:
            document = Document(text)
            for first, last, entries in self._lexicon.find(document.stems):
                yield document.tokens.starts[first], document.tokens.ends[last - 1], entries


def _named(span: Span, term: str) -> Mark:
    return Mark(span.start, span.end, span.label, term, "", LEXICON_TAGGER, span.confidence)
