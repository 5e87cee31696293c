"""Spans as one tag for each token: B- begins a span, I- continues it, O is outside."""

from collections.abc import Iterable, Sequence

from extraction.document import Document
from extraction.spans import Span

OUTSIDE = "O"


def tag_names(labels: Iterable[str]) -> list[str]:
    """Tag 0 is outside; label n begins with tag 2n + 1 and goes on with tag 2n + 2."""
    return [OUTSIDE, *(prefix + label for label in labels for prefix in ("B-", "I-"))]


def well_formed(tags: Iterable[str]) -> list[str]:
    """A span that has lost its first token begins at the next."""
    mended = [OUTSIDE]
    for tag in tags:
        mended.append(f"B-{tag[2:]}" if tag.startswith("I-") and tag[2:] != mended[-1][2:] else tag)
    return mended[1:]


def to_tags(document: Document, spans: Sequence[Span]) -> list[str]:
    tags = [OUTSIDE] * len(document.tokens.words)
    for span in spans:
        positions = document.tokens_of(span.start, span.end)
        for position in positions:
            tags[position] = ("B-" if position == positions.start else "I-") + span.label
    return tags


def to_spans(
    document: Document, positions: Sequence[int], tags: Sequence[str], confidences: Sequence[float], tagger: str
) -> list[Span]:
    """A span is as sure as its least sure token."""
    spans: list[Span] = []
    previous = ""
    for position, tag, confidence in zip(positions, tags, confidences, strict=True):
        label, end = tag[2:], document.tokens.ends[position]
        if tag.startswith("I-") and label == previous:
            spans[-1].end = end
            spans[-1].confidence = min(spans[-1].confidence, round(confidence, 3))
        elif label:
            spans.append(Span(document.tokens.starts[position], end, label, round(confidence, 3), tagger))
        previous = label
    return spans
