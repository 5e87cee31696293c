"""One spelling for the many forms of a word."""

import re
import threading
import unicodedata
from functools import lru_cache

import Stemmer

from extraction.text.tokens import split_words

CYRILLIC = re.compile("[\u0400-\u04ff]")
_LATIN = re.compile("[a-zA-Z]")
_CYRILLIC_TWINS, _LATIN_TWINS = "аеорсухкіѕАВЕКМНОРСТХУІ", "aeopcyxkisABEKMHOPCTXYI"
_TO_LATIN = str.maketrans(_CYRILLIC_TWINS, _LATIN_TWINS)
_TO_CYRILLIC = str.maketrans(_LATIN_TWINS, _CYRILLIC_TWINS)
_SHAPES = [
    (re.compile(pattern), mark)
    for pattern, mark in (("[a-z]", "x"), ("[A-Z]", "X"), ("[а-яё]", "ж"), ("[А-ЯЁ]", "Ж"), (r"\d", "0"))
]
_REPEATS = re.compile(r"(.)\1{2,}", re.DOTALL)

_RUSSIAN, _ENGLISH = Stemmer.Stemmer("russian", 0), Stemmer.Stemmer("english", 0)
_STEMMER_LOCK = threading.Lock()  # PyStemmer's objects keep state between calls


def unmask(word: str) -> str:
    """Undo fancy letters and the mixing of look-alike Latin and Cyrillic ones, which adverts use against filters."""
    if word.isascii():
        return word
    word = unicodedata.normalize("NFKC", word)
    if not (_LATIN.search(word) and CYRILLIC.search(word)):
        return word
    latin = word.translate(_TO_LATIN)
    return word.translate(_TO_CYRILLIC) if CYRILLIC.search(latin) else latin


def fold(word: str) -> str:
    return word.lower() if word.isascii() else unmask(word).lower().replace("ё", "е")


def spellings_of(letter: str) -> str:
    """The plain letters that `fold` may turn into this one."""
    cases = letter + letter.upper()
    twins = cases.translate(_TO_LATIN) + cases.translate(_TO_CYRILLIC)
    return "".join(dict.fromkeys(cases + twins + ("ёЁ" if letter == "е" else "")))


@lru_cache(maxsize=60_000)
def stem(word: str) -> str:
    folded = fold(word)
    # Stemming would make one word of short codes and units: "us" and "u", "мб" and "мба".
    if len(folded) <= 3 or not folded.isalpha():
        return folded
    with _STEMMER_LOCK:
        stemmed: str = (_ENGLISH if folded.isascii() else _RUSSIAN).stemWord(folded)
    return stemmed if len(stemmed) >= 3 else folded[:3]


def stems(text: str) -> list[str]:
    return list(map(stem, split_words(text)))


def shape(word: str) -> str:
    """ "Xeon" is "Xxx" and "4.99" is "0.00"."""
    for pattern, mark in _SHAPES:
        word = pattern.sub(mark, word)
    return _REPEATS.sub(r"\1\1", word)
