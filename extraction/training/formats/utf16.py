"""Offsets from a browser, where an emoji counts as two."""

import re
from bisect import bisect_left
from dataclasses import replace

from extraction.spans import Span

_TWO_UNITS = re.compile("[\U00010000-\U0010ffff]")


def from_utf16(text: str, spans: list[Span]) -> list[Span]:
    """A span that covers half an emoji gets all of it."""
    firsts = [found.start() + before for before, found in enumerate(_TWO_UNITS.finditer(text))]
    return [
        replace(
            span, start=span.start - bisect_left(firsts, span.start), end=span.end - bisect_left(firsts, span.end - 1)
        )
        for span in spans
    ]
