"""Oonk 6.4.2: how a post is cut into sequences, and how its words are prepared."""

import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from extraction.document import Document
from extraction.errors import InputError
from extraction.taggers.base import Example
from extraction.taggers.bio import OUTSIDE, to_tags, well_formed
from extraction.text.stopwords import STOPWORDS
from extraction.text.words import fold, stem

SEQUENCES = POST, PARAGRAPH, SENTENCE = ("post", "paragraph", "sentence")
PREPROCESSING = LOWERCASE, STEM, NO_PUNCTUATION, NO_STOPWORDS = ("lowercase", "stem", "no-punctuation", "no-stopwords")
NO_STEP = "none"
PUNCTUATION = ".?!,;:-()"
LINE_BREAK = "\n"
SHARES = 5
_LONGEST_ABBREVIATION = 3


@dataclass
class Passage:
    """One sequence. `positions` are its tokens' places in the document, and `words` their prepared forms."""

    document: Document
    positions: list[int]
    words: list[str]
    tags: Sequence[str] = ()
    # In training, the part of the sellers that it belongs to. See `KnownWords`.
    share: int | None = None

    @property
    def written(self) -> list[str]:
        words = self.document.tokens.words
        return [_plain(words[position]) for position in self.positions]

    @property
    def glued(self) -> list[bool]:
        """Whether each token touches the one before it."""
        _, starts, ends = self.document.tokens
        return [position > 0 and starts[position] == ends[position - 1] for position in self.positions]


class Reading(NamedTuple):
    sequence: str = SENTENCE
    preprocess: Sequence[str] = ()
    # A longer sequence is cut, between sentences where it can be. This bounds time and memory.
    longest: int = 400

    def passages(self, document: Document) -> Iterator[Passage]:
        words = document.tokens.words
        for run in self._runs(document):
            if positions := [position for position in run if self._keeps(words[position])]:
                yield Passage(document, positions, [self._prepare(words[position]) for position in positions])

    def labelled_passages(self, example: Example) -> Iterator[Passage]:
        tags = to_tags(example.document, example.spans)
        share = zlib.crc32((example.group or example.document.text).encode()) % SHARES
        for passage in self.passages(example.document):
            passage.share = share
            passage.tags = well_formed(
                OUTSIDE if word == LINE_BREAK else tags[position]
                for position, word in zip(passage.positions, passage.words, strict=True)
            )
            yield passage

    def _runs(self, document: Document) -> Iterator[range]:
        words, run = document.tokens.words, range(0)
        for sentence in _sentences(document):
            after_blank_line = words[sentence.start - 1].count(LINE_BREAK) > 1
            apart = self.sequence == SENTENCE or (self.sequence == PARAGRAPH and after_blank_line)
            if run and not apart and sentence.stop - run.start <= self.longest:
                run = range(run.start, sentence.stop)
                continue
            yield run
            *whole, run = (sentence[first : first + self.longest] for first in range(0, len(sentence), self.longest))
            yield from whole
        yield run

    def _keeps(self, word: str) -> bool:
        if NO_PUNCTUATION in self.preprocess and not word.strip(PUNCTUATION):
            return False
        return NO_STOPWORDS not in self.preprocess or fold(word) not in STOPWORDS

    def _prepare(self, word: str) -> str:
        if STEM in self.preprocess:
            return stem(_plain(word))
        return fold(_plain(word)) if LOWERCASE in self.preprocess else _plain(word)


def steps_of(written: Sequence[str]) -> list[str]:
    if NO_STEP in written and len(written) > 1:
        raise InputError(f"--preprocess {NO_STEP} stands alone.")
    return [step for step in PREPROCESSING if step in written]


def _plain(word: str) -> str:
    return LINE_BREAK if word[0] == LINE_BREAK else word


def _sentences(document: Document) -> Iterator[range]:
    words, starts, ends = document.tokens
    for line in document.lines():
        first = line.start
        for position in line[2:]:
            before, mark, word = words[position - 2 : position + 1]
            # "St. Petersburg" and "г. Москва" go on.
            shortened = mark == "." and before.isalpha() and len(before) <= _LONGEST_ABBREVIATION
            opens = word[0].isupper() and starts[position] > ends[position - 1]
            if mark in "。！？" or (mark[0] in ".!?" and opens and not shortened):
                yield range(first, position)
                first = position
        yield range(first, line.stop)
