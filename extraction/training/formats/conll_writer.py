"""Writes a post as one CoNLL sentence, with comments for what its tags cannot say."""

import json
import re
from bisect import bisect_left, bisect_right
from itertools import pairwise

from extraction.document import Document
from extraction.taggers.bio import OUTSIDE
from extraction.training.formats.conll import EXTRAS, UNKNOWN
from extraction.training.formats.entry import Entry, description

_SETTINGS = ("id", "seller", "lang")
_UNBROKEN = re.compile(r"\S+")


def write_sentence(entry: Entry) -> str:
    """The entry's text is a readable one, without markup. Nothing is written for a text without words."""
    if not (tokens := _tokens(entry)):
        return ""
    starts, ends = zip(*tokens, strict=True)
    tags = [UNKNOWN if entry.partial else OUTSIDE] * len(tokens)
    described = {}
    for start, end in entry.cleared:
        for position in range(bisect_right(ends, start), bisect_left(starts, end)):
            tags[position] = OUTSIDE
    for span in entry.spans:
        positions = range(bisect_right(ends, span.start), bisect_left(starts, span.end))
        for position in positions:
            tags[position] = ("B-" if position == positions.start else "I-") + _one_line(span.label)
        if positions and (said := description(span)):
            described[positions.start + 1] = said
    gaps = (entry.text[end:start] for (_, end), (start, _) in pairwise(tokens))
    lines = [number for number, gap in enumerate(gaps, 2) if "\n" in gap]
    extras = {"partial": entry.partial, "lines": lines, "spans": described} | entry.metadata
    settings = {key: _one_line(str(extras.pop(key))) for key in _SETTINGS if key in extras}
    settings[EXTRAS] = json.dumps({key: one for key, one in extras.items() if one}, ensure_ascii=False)
    comments = [f"# {key} = {value}\n" for key, value in settings.items()]
    rows = [f"{entry.text[start:end]}\t{tag}\n" for (start, end), tag in zip(tokens, tags, strict=True)]
    return "".join([*comments, *rows, "\n"])


def _tokens(entry: Entry) -> list[tuple[int, int]]:
    """The taggers' tokens, cut at any space in a contact and wherever a person has cut a word."""
    places = [*entry.cleared, *((span.start, span.end) for span in entry.spans)]
    cuts = sorted({border for place in places for border in place})
    _, starts, ends = Document(entry.text).tokens
    return [
        piece.span()
        for start, end in zip(starts, ends, strict=True)
        for bounds in pairwise([start, *cuts[bisect_right(cuts, start) : bisect_left(cuts, end)], end])
        for piece in _UNBROKEN.finditer(entry.text, *bounds)
    ]


def _one_line(words: str) -> str:
    return " ".join(words.split())
