"""Oonk's appendix B. Counts and distances are put into bands, as every feature here is present or absent."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from extraction.taggers.base import Training
from extraction.taggers.linear.tagger import Features
from extraction.taggers.reading import PUNCTUATION, Passage
from extraction.taggers.sequence.known import KnownWords
from extraction.taggers.sequence.source import Learned, Source
from extraction.text.stopwords import STOPWORDS
from extraction.text.words import fold, shape, stem

_LONGEST_WORD = 30
_ANY_SCRIPT = str.maketrans("жЖ", "xX")
_BULLET = re.compile(r"[-•+*]|\d+ [.)]")
_FIRST_TESTS = {"capital": r"[A-ZА-ЯЁ]", "digit": r"\d", "special": r"[^\w\s]"}
_FURTHER_TESTS = {
    "latin": "[A-Za-z]",
    "cyrillic": "[А-яЁё]",
    "first_capital": "^[A-ZА-ЯЁ]",
    "last_capital": "[A-ZА-ЯЁ]$",
    "first_digit": r"^\d",
    "last_digit": r"\d$",
    "letter_and_digit": r"[^\W\d]\d|\d[^\W\d]",
    "digits": r"^\d+$",
    "dot": r"\.",
    "at": "@",
    "dollar": r"\$",
    "parenthesis": "[()]",
    "hyphen": "-",
    "bracket": r"[\[\]]",
    "slash": "/",
}


class InitialFeatures(Source[Features]):
    """Table B.1."""

    @classmethod
    def learn(cls, passages: Sequence[Passage], training: Training) -> Learned:
        return KnownWords.learn(passages)

    def __init__(self, learned: Learned) -> None:
        self.known = KnownWords(learned)
        self._of_word = lru_cache(maxsize=100_000)(lambda word, share: tuple(self.of_word(word, share)))

    def __call__(self, passage: Passage) -> Features:
        places = self.of_places(passage)
        return [
            (*self._of_word(word, passage.share), *place) for word, place in zip(passage.words, places, strict=True)
        ]

    def of_places(self, passage: Passage) -> Features:
        return [[f"index={index.bit_length()}"] for index in range(len(passage.words))]

    def of_word(self, word: str, share: int | None) -> Iterator[str]:
        yield from (f"token={word[:_LONGEST_WORD]}", f"prefix={word[:3]}", f"suffix={word[-3:]}")
        yield from (name for name, pattern in _FIRST_TESTS.items() if re.search(pattern, word))
        if fold(word) in STOPWORDS:
            yield "stopword"
        yield f"frequency={sum(self.counts(word, share)).bit_length()}"

    def counts(self, word: str, share: int | None) -> list[int]:
        row = self.known.rows.get(fold(word))
        return [] if row is None else self.known.counts[share][row].tolist()


class AllFeatures(InitialFeatures):
    """Tables B.1 to B.4."""

    def of_places(self, passage: Passage) -> Features:
        length = len(passage.words)
        line = [f"length={length.bit_length()}", *["listing"] * bool(_BULLET.match(" ".join(passage.words[:2])))]
        since, until = _after_punctuation(passage.words), _after_punctuation(passage.words[::-1])[::-1]
        return [
            [
                f"index={index.bit_length()}",
                f"quarter={4 * index // length}",
                f"since={since[index].bit_length()}",
                f"until={until[index].bit_length()}",
                *line,
                # The thesis's tokens keep "$35/mo" apart from "$ 35 / mo"; finer ones must be told.
                *["glued"] * glued,
            ]
            for index, glued in enumerate(passage.glued)
        ]

    def of_word(self, word: str, share: int | None) -> Iterator[str]:
        yield from super().of_word(word, share)
        low, pattern = fold(word[:_LONGEST_WORD]), shape(word[:_LONGEST_WORD])
        yield from (f"lower={low}", f"stem={stem(word[:_LONGEST_WORD])}")
        yield from (f"pattern={pattern}", f"scriptless={pattern.translate(_ANY_SCRIPT)}")
        yield from (f"gram={gram}" for gram in dict.fromkeys(_grams(f"<{low}>")))
        yield from (name for name, test in _FURTHER_TESTS.items() if re.search(test, word))
        yield "all_lower" if word.islower() else "all_capitals" if word.isupper() else "mixed_case"
        counts = self.counts(word, share)
        for column, count in enumerate(counts):
            if count:
                yield from (f"known={column}", f"count={column} {count.bit_length()}")
                if 2 * count > sum(counts):
                    yield f"mostly={column}"


def _grams(marked: str) -> Iterator[str]:
    """With the word's ends marked, these hold its short prefixes and suffixes too."""
    yield from marked[1:-1]
    for size in (2, 3):
        yield from (marked[first : first + size] for first in range(len(marked) - size + 1))


def _after_punctuation(words: Sequence[str]) -> list[int]:
    distances = [0]
    for word in words[:-1]:
        distances.append(distances[-1] + 1 if word.strip(PUNCTUATION) else 0)
    return distances
