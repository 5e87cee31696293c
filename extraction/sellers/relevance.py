"""The cheap pass: whether a post is about hosting, from the services that it and its thread's title name."""

import math
import re
from collections import Counter
from functools import cache, lru_cache

from ahocorasick_rs import AhoCorasick, MatchKind

from extraction.lexicon import lexicon
from extraction.linear import judge
from extraction.text.words import stem

# The bar is low, since a post turned away is not read in full unless its author proves to be a provider.
LEAST_RELEVANCE = 0.3
_LEAD = 200
_ENDING = re.compile(r"(?:e?s|ies|[а-я]{1,3})?(?![^\W\d_])")
_LONG_ENOUGH_ANYWHERE = 5
# "VPS" is plain and "cloud" is vague. "Server" is a sort of its own, as gamers say it more often than hosts do.
_PLAIN, _VAGUE, _SERVER = "plain", "vague", "server"
_SORT_OF_TERM = {"server": _SERVER, "game hosting": _SERVER, "domain registration": _PLAIN, "SOCKS proxy": _PLAIN}
# An advert may list its specifications and terms without ever naming its product.
_TRADE = "trade"
_TRADE_WORDS = "dmca offshore cpanel kvm openvz unmetered vcpu vcore ipv4 spamhaus абуз абузо оффшор офшор".split()


def relevance(title: str, text: str) -> float:
    features = relevance_features(title, text)
    return judge("relevant").weighted_probability(features) if features else 0.0


def relevance_features(title: str, text: str) -> dict[str, float]:
    """Only listed words count. Free vocabulary would learn that every long post is an advert, as in the corpus."""
    features = dict(_title_features(title))
    if mentions := _mentions(text):
        features |= {f"names {word}": 0.3 for _, word, _ in mentions}
        features |= {f"leads with {sort}": 1.0 for position, _, sort in mentions if position < _LEAD}
        for sort, count in Counter(sort for _, _, sort in mentions).items():
            features[f"{sort} count"] = math.log1p(min(count, 8))
            features[f"{sort} density"] = min(1.5, 200 * count / (len(text) + 100))
    return features


@lru_cache(maxsize=1024)
def _title_features(title: str) -> dict[str, float]:
    mentions = _mentions(title)
    return {f"title {sort}": 1.0 for _, _, sort in mentions} | {f"title names {word}": 0.3 for _, word, _ in mentions}


def _mentions(text: str) -> list[tuple[int, str, str]]:
    words, automaton = _service_words()
    folded = text.lower()
    return [
        (start, *words[number])
        for number, start, end in automaton.find_matches_as_indexes(folded)
        # A long word counts anywhere. A short one must end its word, and begin it or a part of it ("SnowHost").
        if (end - start >= _LONG_ENOUGH_ANYWHERE and words[number][1] != _VAGUE)
        or (
            _ENDING.match(folded, end)
            and (text[start : start + 1].isupper() or not folded[start - 1 : start].isalpha())
        )
    ]


@cache
def _service_words() -> tuple[list[tuple[str, str]], AhoCorasick]:
    """The one-word names of services and their stems. A stem that is much shorter than its word is vague."""
    sorts = dict.fromkeys(_TRADE_WORDS, _TRADE)
    for entry in lexicon().entries:
        word = entry.spelling.lower()
        if entry.label == "service" and word.isalpha() and len(word) > 2:
            sort = _SORT_OF_TERM.get(entry.term, _VAGUE if entry.ambiguous else _PLAIN)
            sorts[word] = sort
            if len(stem(word)) > 3:
                sorts.setdefault(stem(word), _VAGUE if sort == _PLAIN and len(stem(word)) < len(word) - 1 else sort)
    return list(sorts.items()), AhoCorasick(list(sorts), matchkind=MatchKind.LeftmostLongest)
