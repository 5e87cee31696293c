"""Fills in the value and details of every span in a text."""

from extraction.identifiers import read_identifier
from extraction.spans import IDENTIFIER_LABELS, Span
from extraction.values.denials import mark_denials
from extraction.values.disclaimers import mark_disclaimers
from extraction.values.lines import split_lines
from extraction.values.money import read_period
from extraction.values.offers import join_offers
from extraction.values.ownership import mark_owners
from extraction.values.places import name_place
from extraction.values.quantities import read_quantity
from extraction.values.stance import mark_stances
from extraction.values.vocabulary import VOCABULARY_LABELS, term_for


def normalise(text: str, spans: list[Span], keep_unread: bool = False) -> None:
    if not spans:
        return
    name_spans(text, spans)
    # Words that cannot be a contact or an address are a learned tagger's mistake.
    spans[:] = [span for span in spans if keep_unread or span.value or span.label not in IDENTIFIER_LABELS]
    labels = {span.label for span in spans}
    lines = split_lines(text, spans)
    for line in lines:
        if line.spans:
            mark_denials(text, line)
            mark_disclaimers(text, line)
    if "price" in labels:
        join_offers(text, lines)
    if "content" in labels:
        mark_stances(text, lines)
    mark_owners(text, spans)


def name_spans(text: str, spans: list[Span]) -> None:
    """The values that a span's own words give."""
    place = None
    for span in spans:
        label, words = span.label, text[span.start : span.end]
        if span.value or label == "price":
            continue
        if label == "tech_spec":
            span.value = words
            span.details |= read_quantity(words)
        elif label in VOCABULARY_LABELS:
            span.value = term_for(label, words)
        elif label == "payment_period":
            span.value = read_period(words)
        elif label == "location":
            name_place(text, span, place)
            place = span
        elif label not in IDENTIFIER_LABELS:
            span.value = words
        elif found := read_identifier(text, span.start, span.end, label):
            span.value = found.value
            span.details |= {"kind": found.kind} if found.valid else {"kind": found.kind, "valid": False}
