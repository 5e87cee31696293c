"""Brings a selection to the borders of the tokens that taggers learn from."""

import re

from extraction.document import Document
from extraction.errors import InputError

Place = tuple[int, int]

# What a reader takes for one character, though it is several tokens: a flag, a joined emoji, a letter and its accent.
_CLUSTER = re.compile(
    r"[\U0001f1e6-\U0001f1ff]{2}|\S(?:[\u0300-\u036f\u20e3\ufe0e\ufe0f\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f]|\u200d\S)+"
)


def word_places(text: str) -> list[Place]:
    tokens = Document(text).tokens
    words = [(start, end) for word, start, end in zip(*tokens, strict=True) if not word.isspace()]
    places: list[Place] = []
    for start, end in sorted([*words, *(cluster.span() for cluster in _CLUSTER.finditer(text))]):
        if places and start < places[-1][1]:
            places[-1] = places[-1][0], max(end, places[-1][1])
        else:
            places.append((start, end))
    return places


def snap(text: str, start: int, end: int, exact: bool = False) -> Place:
    """The whole words that a selection touches. An exact one only loses the spaces at its edges."""
    words = text[start:end]
    if exact:
        touched = [(end - len(words.lstrip()), start + len(words.rstrip()))]
    else:
        touched = [place for place in word_places(text) if place[0] < end and start < place[1]]
    if end > len(text) or not words.strip() or not touched:
        raise InputError("Select some words of the post.")
    return touched[0][0], touched[-1][1]
