"""A word-by-word English reading of Russian words that no lexicon has a term for. It is a guide, not a translation."""

import re
from functools import cache, lru_cache

from extraction.lexicon import GLOSSARY, glossary, lexicon
from extraction.text.tokens import split_words, tokenize
from extraction.text.words import CYRILLIC, fold, stem

_LATIN = "a b v g d e zh z i y k l m n o p r s t u f kh ts ch sh shch ' y ' e yu ya".split()
_TRANSLITERATION = dict(enumerate(_LATIN, ord("а")))
_LONGEST_PHRASE = 4


@lru_cache(maxsize=20_000)
def gloss(words: str, label: str = GLOSSARY) -> str:
    """Text without Cyrillic comes back as it is. A word that is not listed is transliterated."""
    tokens = tokenize(words)
    pieces, position, written = [], 0, 0
    while position < len(tokens.words):
        english, length = _longest_phrase(
            words, tokens.starts[position], tokens.ends[position : position + _LONGEST_PHRASE], label
        )
        pieces += [words[written : tokens.starts[position]], english]
        position += length
        written = tokens.ends[position - 1]
    return re.sub(" {2,}", " ", "".join(pieces)).strip()


def transliterate(word: str) -> str:
    latin = fold(word).translate(_TRANSLITERATION)
    return latin.capitalize() if word[0].isupper() else latin


def _longest_phrase(words: str, start: int, ends: list[int], label: str) -> tuple[str, int]:
    first = words[start : ends[0]]
    if not CYRILLIC.search(first):
        return first, 1
    if stem(first).isascii():
        return fold(first), 1  # an English word in disguise
    if label != "nickname":
        for length in range(len(ends) if stem(first) in _openings() else 1, 0, -1):
            phrase = words[start : ends[length - 1]]
            if phrase[-1] != "-" and (term := _term(phrase, label)):
                return term, length
    return transliterate(first), 1


@lru_cache(maxsize=50_000)
def _term(phrase: str, label: str) -> str:
    found = (
        glossary().exact(GLOSSARY, phrase)
        or lexicon().exact(label, phrase)
        or [entry for other in ("service", "tech_spec", "location") for entry in lexicon().exact(other, phrase)]
    )
    return found[0].term if found else ""


@cache
def _openings() -> frozenset[str]:
    """The stems that begin a spelling of several words. No other word need be looked up with those after it."""
    spellings = (split_words(entry.spelling) for entry in (*glossary().entries, *lexicon().entries))
    return frozenset(stem(words[0]) for words in spellings if len(words) > 1)
