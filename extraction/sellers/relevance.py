"""The cheap pass: whether a post may be about hosting, from the openings of its words and its thread's title."""

import re
from functools import cache, lru_cache

from extraction.lexicon import lexicon
from extraction.linear import judge

# Most posts of a forum are turned away even at this low bar, and a post turned away is never read in full.
LEAST_RELEVANCE = 0.15
_OPENING = re.compile(r"([^\W\d_]{2,5})[^\W\d_]*")
_NAMES_A_SERVICE = "names a service"


def relevance(title: str, text: str) -> float:
    return judge("relevant").probability(relevance_features(title, text))


def relevance_features(title: str, text: str) -> set[str]:
    return _openings(text) | _title_features(title)


@lru_cache(maxsize=1024)
def _title_features(title: str) -> frozenset[str]:
    return frozenset(f"title {opening}" for opening in _openings(title))


def _openings(text: str) -> set[str]:
    openings = set(_OPENING.findall(text.lower()))
    return openings if openings.isdisjoint(_service_openings()) else openings | {_NAMES_A_SERVICE}


@cache
def _service_openings() -> frozenset[str]:
    spellings = (entry.spelling for entry in lexicon().entries if entry.label == "service" and not entry.ambiguous)
    return frozenset(spelling.lower()[:5] for spelling in spellings if spelling.isalpha())
