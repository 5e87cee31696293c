"""The editable word lists in `data/lexicons`, matched on word forms. docs/extraction.md gives their format."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from os.path import commonprefix
from pathlib import Path
from typing import NamedTuple

from babel import Locale

from extraction.errors import InputError
from extraction.paths import LEXICONS
from extraction.text.runs import RunFinder
from extraction.text.tokens import split_words
from extraction.text.words import fold, stem

GLOSSARY = "glossary"
_NOT_COUNTRIES = {"EU", "EZ", "UN", "QO", "XA", "XB", "ZZ"}
_CODE = re.compile("[A-Z]{1,3}")


class Entry(NamedTuple):
    label: str
    term: str
    spelling: str
    ambiguous: bool = False
    country: str = ""
    section: str = ""

    def is_certain(self, written: str) -> bool:
        """Whether the words, as written, mean the term wherever they stand."""
        if self.ambiguous:
            return False
        if _CODE.fullmatch(self.spelling) and (len(self.spelling) < 3 or self.label == "location"):
            return written == self.spelling
        return self.label != "location" or not written.islower()


class Match(NamedTuple):
    """Tokens from `first` up to `last`, which is left out, and all that they may mean."""

    first: int
    last: int
    entries: list[Entry]


class Lexicon:
    def __init__(self, entries: list[Entry]) -> None:
        self.entries = entries
        self._by_stems: defaultdict[tuple[str, ...], list[Entry]] = defaultdict(list)
        for entry in entries:
            if key := _key(entry.spelling):
                self._by_stems[key].append(entry)
        runs = {run: found for key, found in self._by_stems.items() for run in (key, _hyphenated(key))}
        self._found = list(runs.values())
        self._finder = RunFinder(list(runs))

    def find(self, stems: list[str]) -> list[Match]:
        return [Match(first, last, self._found[run]) for run, first, last in self._finder.find(stems)]

    def exact(self, label: str, words: str) -> list[Entry]:
        """The entries spelled as these words. Of those with one stem the closest wins: Нигере is not Нигерия."""
        found = [entry for entry in self._by_stems.get(_key(words), ()) if entry.label == label]
        folded = fold(words)
        if len(found) < 2:
            return found
        distances = [
            len(folded) + len(entry.spelling) - 2 * len(commonprefix([folded, fold(entry.spelling)])) for entry in found
        ]
        return [entry for entry, distance in zip(found, distances, strict=True) if distance == min(distances)]

    def inside(self, label: str, words: str) -> tuple[Entry, float] | None:
        """The longest entry within these words, and the share of them that it covers."""
        if found := self.exact(label, words):
            return found[0], 1.0
        key = _key(words)[:12]
        for length in range(len(key), 0, -1):
            runs = (key[first : first + length] for first in range(len(key) - length + 1))
            entries = [entry for run in runs for entry in self._by_stems.get(run, ()) if entry.label == label]
            if entries:
                return min(entries, key=lambda entry: entry.ambiguous), length / len(key)
        return None


@cache
def lexicon() -> Lexicon:
    entries = [
        entry for path in sorted(LEXICONS.glob("*.txt")) if path.stem != GLOSSARY for entry in read_entries(path)
    ]
    return Lexicon(entries + list(_countries(entries)))


@cache
def glossary() -> Lexicon:
    return Lexicon(list(read_entries(LEXICONS / f"{GLOSSARY}.txt")))


def read_entries(path: Path) -> Iterator[Entry]:
    section = ""
    for number, line in enumerate(path.read_text(encoding="utf-8-sig").splitlines(), 1):
        if line.startswith("#"):
            section = line.lstrip("# ")
        elif line.strip():
            head, _, tail = line.partition("=")
            name, _, country = (part.strip() for part in head.partition("|"))
            if not name:
                raise InputError(f"{path}, line {number}: write the term before the equals sign.")
            hidden = name.startswith("(") and name.endswith(")")
            term = name[1:-1] if hidden else name
            spellings = [spelling.strip() for spelling in tail.split(";") if spelling.strip()]
            if not hidden and f"?{term}" not in spellings:
                spellings.insert(0, term)
            for spelling in spellings:
                yield Entry(path.stem, term, spelling.removeprefix("?"), spelling.startswith("?"), country, section)


@cache
def country_name(code: str) -> str:
    return str(Locale("en").territories.get(code, code)).removesuffix(" SAR China")


def _countries(listed: list[Entry]) -> Iterator[Entry]:
    """Formal names come from Babel, unless the location file has its own line for the spelling."""
    taken = {(entry.spelling, entry.country) for entry in listed if entry.label == "location"}
    for language in ("en", "ru"):
        for code, name in Locale(language).territories.items():
            if code.isalpha() and code not in _NOT_COUNTRIES and (name, code) not in taken:
                # Short names are often ordinary words too: Того, Мали, Chad.
                yield Entry("location", country_name(code), name, ambiguous=len(name) < 5, country=code)


def _key(words: str) -> tuple[str, ...]:
    return tuple(stem(word) for word in split_words(words) if word != "-")


def _hyphenated(key: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(part for word in key for part in ("-", word))[1:]
