"""A text with the groundwork that taggers share, each part worked out once and only when asked for."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import cached_property

from extraction.identifiers import Identifier, find_identifiers
from extraction.lexicon import Match, lexicon
from extraction.text.tokens import Tokens, tokenize
from extraction.text.words import stem


class Document:
    def __init__(self, text: str) -> None:
        self.text = text

    @cached_property
    def identifiers(self) -> list[Identifier]:
        return find_identifiers(self.text)

    @cached_property
    def tokens(self) -> Tokens:
        return tokenize(self.text, [(found.start, found.end) for found in self.identifiers])

    @cached_property
    def identifier_tokens(self) -> dict[int, Identifier]:
        return {bisect_left(self.tokens.starts, found.start): found for found in self.identifiers}

    @cached_property
    def stems(self) -> list[str]:
        return list(map(stem, self.tokens.words))

    @cached_property
    def matches(self) -> list[Match]:
        return lexicon().find(self.stems)

    def lines(self) -> Iterator[range]:
        """The token positions of each line, without its line break."""
        first = 0
        for position, word in enumerate([*self.tokens.words, "\n"]):
            if word[0] == "\n":
                if first < position:
                    yield range(first, position)
                first = position + 1

    def tokens_of(self, start: int, end: int) -> range:
        """The positions of the tokens that a character range touches."""
        return range(bisect_right(self.tokens.ends, start), bisect_left(self.tokens.starts, end))
