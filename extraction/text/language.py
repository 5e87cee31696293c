"""The language of each paragraph (Oonk 5.3.1). The script decides where it can: langdetect is slow, and takes short
Russian lines for Macedonian or Ukrainian."""

import json
import re
from collections import Counter
from functools import cache
from pathlib import Path
from typing import Any

from langdetect import PROFILES_DIRECTORY, DetectorFactory, LangDetectException

UNDETERMINED = ""
_PARAGRAPH_BREAK = re.compile(r"\n[\s-]*\n")
_CYRILLIC_WORD = re.compile("[а-яё]{2,}")
_NOT_RUSSIAN = re.compile("[іїєґўјљњћђќѓәғқңөұү]")
_LATIN_WORD = re.compile("[a-zß-öø-ž]{2,}")
_ENGLISH = frozenset("the and you your our for with is are we of to it this that have not my me can will from".split())
_OTHER_LATIN = frozenset(
    (
        "und der das ich nicht ist für que los las una por para não com uma les des est pour vous une che per sono "
        "het een niet voor bir için ile nie się jest yang dan untuk pentru este"
    ).split()
)
_ENOUGH_TO_ASK = 30
_SAMPLE = 600
# A few words of another language do not make a post bilingual.
_BILINGUAL_SHARE = 0.2


def paragraph_language(paragraph: str) -> str:
    sample = paragraph[:_SAMPLE].lower()
    # Russian adverts are full of Latin product names, while English ones hold next to no Cyrillic.
    cyrillic = [] if sample.isascii() else _CYRILLIC_WORD.findall(sample)
    latin = _LATIN_WORD.findall(sample)
    english = len(_ENGLISH.intersection(latin))
    if len(cyrillic) > english:
        return _ask_langdetect(sample) if len(_NOT_RUSSIAN.findall(sample)) > 1 else "ru"
    if len(_OTHER_LATIN.intersection(latin)) > english + 1 or (not latin and sum(map(str.isalpha, sample)) > 5):
        return _ask_langdetect(sample)
    return "en" if english else UNDETERMINED


def post_languages(text: str) -> list[str]:
    """The languages of a post, the main one first. A bilingual post has two."""
    lengths: Counter[str] = Counter()
    for paragraph in _PARAGRAPH_BREAK.split(text):
        if language := paragraph_language(paragraph):
            lengths[language] += len(paragraph)
    least = _BILINGUAL_SHARE * lengths.total()
    return [language for language, length in lengths.most_common(2) if length >= least]


def _ask_langdetect(sample: str) -> str:
    if len(sample) < _ENOUGH_TO_ASK:
        return UNDETERMINED
    detector = _factory().create()
    detector.append(sample)
    try:
        language: str = detector.detect()
    except LangDetectException:
        return UNDETERMINED
    return UNDETERMINED if language == "unknown" else language


class _Chances(dict[str, list[float]]):
    """Each n-gram's chance in each language. langdetect's own loader works out all five million before it starts."""

    def __init__(self, profiles: list[dict[str, Any]]) -> None:
        self._profiles = profiles
        self._known = set().union(*(profile["freq"] for profile in profiles))

    def __contains__(self, gram: object) -> bool:
        return gram in self._known

    def __missing__(self, gram: str) -> list[float]:
        self[gram] = [one["freq"].get(gram, 0) / one["n_words"][len(gram) - 1] for one in self._profiles]
        return self[gram]


@cache
def _factory() -> DetectorFactory:
    profiles = [json.loads(path.read_bytes()) for path in sorted(Path(PROFILES_DIRECTORY).iterdir())]
    factory = DetectorFactory()
    factory.langlist, factory.word_lang_prob_map = [profile["name"] for profile in profiles], _Chances(profiles)
    factory.set_seed(0)
    return factory
