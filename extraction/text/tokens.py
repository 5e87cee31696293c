"""Splits text so finely that no token holds two attributes: "$35/mo" is four tokens and "50руб" is two."""

import re
from collections.abc import Iterable
from itertools import accumulate
from typing import NamedTuple

# Scripts that do not set words apart are read by character: Thai, Lao, Burmese, Khmer, kana, Han and Hangul.
_UNSPACED = r"\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af\U00020000-\U000323af"
INVISIBLE = r"\u200b-\u200f\u2060\ufe0e\ufe0f\ufeff"
_TOKEN = re.compile(
    rf"""(
      [^\W\d_{_UNSPACED}]+
    | (?<![^\W\d])\d+(?:[.,]\d+)*   # not after a letter, or "DDR4,500GB" would hold the number 4,500
    | \d+
    | \n\s*                         # a line break, with any blank lines after it
    | \*+ | -+ | =+ | _+ | \.+ | !+ | \#+ | ~+ | [─━═▬•—]+
    | [^\s{INVISIBLE}]
    )""",
    re.VERBOSE,
)


class Tokens(NamedTuple):
    words: list[str]
    starts: list[int]
    ends: list[int]


def split_words(text: str) -> list[str]:
    return _TOKEN.findall(text)


def tokenize(text: str, whole: Iterable[tuple[int, int]] = ()) -> Tokens:
    """Each range in `whole`, such as an address, stays one token. The ranges are in order and do not overlap."""
    gaps_and_words: list[str] = []
    position = 0
    for start, end in whole:
        gaps_and_words += _TOKEN.split(text[position:start])
        gaps_and_words.append(text[start:end])
        position = end
    gaps_and_words += _TOKEN.split(text[position:])
    borders = list(accumulate(map(len, gaps_and_words)))
    return Tokens(gaps_and_words[1::2], borders[:-1:2], borders[1::2])
