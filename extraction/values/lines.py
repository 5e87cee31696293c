"""A text's lines, each with its spans: the unit in which a span's meaning is read from its neighbours."""

from operator import attrgetter
from typing import NamedTuple

from extraction.spans import Span

# A longer line is read in parts, so that the work on each span stays bounded.
_MOST_SPANS = 100
_LABEL = attrgetter("label")


class Line(NamedTuple):
    start: int
    end: int
    spans: list[Span]

    def has(self, label: str) -> bool:
        return label in map(_LABEL, self.spans)

    def first_of(self, *labels: str) -> str:
        return next((span.label for span in self.spans if span.label in labels), "")

    def neighbours(self, position: int, direction: int) -> list[Span]:
        """The spans after the one at `position`, or those before it, nearest first."""
        return self.spans[position + 1 :] if direction > 0 else self.spans[:position][::-1]


def split_lines(text: str, spans: list[Span]) -> list[Line]:
    """Blank lines are left out."""
    lines, start, first = [], 0, 0
    for words in text.split("\n"):
        end, last = start + len(words), first
        while last < len(spans) and spans[last].start < end:
            if last - first == _MOST_SPANS:
                lines.append(Line(start, spans[last].start, spans[first:last]))
                start, first = spans[last].start, last
            last += 1
        if words.strip():
            lines.append(Line(start, end, spans[first:last]))
        start, first = end + 1, last
    return lines
