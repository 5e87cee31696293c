"""A document as the arrays that the network reads."""

import re
import struct
import zlib
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from extraction.document import Document
from extraction.spans import LABELS
from extraction.taggers.cnn.subwords import Subwords
from extraction.text.words import fold, shape, stem, unmask

BUCKETS = 2**15
SPELLINGS = 7
_LISTED = {label: 4 * number for number, label in enumerate(LABELS[:11])}
_GLUED, _FIRST_LINE, _NAMED_IN_ADDRESS, _ABUSE = range(4 * len(_LISTED), 4 * len(_LISTED) + 4)
FLAGS = _ABUSE + 1
_LETTERS = re.compile(r"[^\W\d_]{3,}")
_DIGIT = re.compile(r"\d")
# Tens of thousands of words are remembered, and as a list their spellings would take eight times the room.
_pack = struct.Struct(f"{SPELLINGS}H").pack


class Encoded(NamedTuple):
    """The first two have a row for each distinct word, the others one for each token."""

    vectors: NDArray[np.float32]
    spellings: NDArray[np.int64]
    words: NDArray[np.int64]
    flags: NDArray[np.float32]


class Encoder:
    def __init__(self, subwords: Subwords) -> None:
        self.subwords = subwords
        self._describe = lru_cache(maxsize=60_000)(self._describe_word)

    def encode(self, document: Document) -> Encoded:
        words = document.tokens.words.copy()
        # What matters about an address is its kind, so the network is never shown one and cannot memorise it.
        for position, identifier in document.identifier_tokens.items():
            words[position] = f" {identifier.label} {identifier.kind}"
        distinct = {word: number for number, word in enumerate(dict.fromkeys(words))}
        pieces, spellings = zip(*map(self._describe, distinct), strict=True)
        return Encoded(
            self.subwords.embed(list(pieces)),
            np.frombuffer(b"".join(spellings), np.uint16).reshape(-1, SPELLINGS).astype(np.int64),
            np.fromiter(map(distinct.__getitem__, words), np.int64, len(words)),
            _flags(document),
        )

    def _describe_word(self, word: str) -> tuple[list[int], bytes]:
        if word[0].isspace():
            name = "\n" * min(word.count("\n"), 2) or word
            return [0], _pack(*_hashed([name] * SPELLINGS))
        low = fold(word)
        pieces = self.subwords.split(low)
        rarity = f"{min(len(pieces), 4)} {min(len(word), 12)}"
        spellings = [low, stem(word), shape(unmask(word)), _DIGIT.sub("0", low[:4]), low[-4:], low[-2:], rarity]
        return pieces, _pack(*_hashed(spellings))


def own_spellings(words: Iterable[str]) -> list[int]:
    """The rows of the first two spellings, which a word shares only with its own forms."""
    return [row for word in words for row in _hashed([fold(word), stem(word)])]


def _hashed(keys: list[str]) -> list[int]:
    return [zlib.crc32(key.encode(), number) % BUCKETS for number, key in enumerate(keys)]


def _flags(document: Document) -> NDArray[np.float32]:
    text, (words, starts, ends) = document.text, document.tokens
    rows: list[int] = []
    columns: list[int] = []
    for first, last, entries in document.matches:
        written = text[starts[first] : ends[last - 1]]
        for entry in entries:
            if entry.label in _LISTED:
                column = _LISTED[entry.label] + (0 if entry.is_certain(written) else 2)
                rows += range(first, last)
                columns += [column] + [column + 1] * (last - first - 1)
                if entry.section == "Abuse":
                    rows.append(first)
                    columns.append(_ABUSE)
    flags = np.zeros((len(words), FLAGS), np.float32)
    flags[rows, columns] = 1
    flags[1:, _GLUED] = np.equal(starts[1:], ends[:-1])
    flags[: np.searchsorted(starts, text.find("\n") % (len(text) + 1)), _FIRST_LINE] = 1
    # A brand is spelled again in its own domain or handle.
    if document.identifiers:
        names = set(_LETTERS.findall(" ".join(_without_path(found.value) for found in document.identifiers)))
        flags[:, _NAMED_IN_ADDRESS] = np.fromiter(map(names.__contains__, map(str.lower, words)), bool, len(words))
    return flags


def _without_path(address: str) -> str:
    return address.rpartition("://")[2].partition("/")[0].lower()
