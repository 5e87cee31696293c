"""The other spellings of a term, in either language, from the shipped lexicons and the case's own."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache

from dashboard.lexicon.terms import WHOLE_TERM, words_of
from dashboard.models import Case
from dashboard.search.words import index_words
from extraction.lexicon import Entry, glossary, lexicon

Words = tuple[str, ...]
_SHORTEST_WORD = 3


class _Table:
    def __init__(self, entries: Iterable[Entry]) -> None:
        self.by_words: defaultdict[Words, list[Entry]] = defaultdict(list)
        self.by_term: defaultdict[tuple[str, str], list[Entry]] = defaultdict(list)
        for entry in entries:
            self.by_words[index_words(entry.spelling)].append(entry)
            self.by_term[entry.label, entry.term].append(entry)


class Meanings:
    def __init__(self, case: Case) -> None:
        own, self._never = [], set()
        for label, spelling, term in case.terms.values_list("label", "spelling", "term"):
            words = words_of(spelling)
            if spelling.startswith(WHOLE_TERM) and term:  # the case's own name for a shipped term
                own.append(Entry(label, spelling[1:], term))
            elif words and term:
                own += [Entry(label, term, words, ambiguous=words != spelling), Entry(label, term, term)]
            elif words:
                self._never.add((label, index_words(words)))
        self._tables = (_Table(own), _shipped())

    def of(self, written: str, forms: Iterable[Words]) -> dict[Words, str]:
        """Each spelling that means what these words do, by its index words."""
        terms = {
            (entry.label, entry.term): None
            for table in self._tables
            for words in forms
            for entry in table.by_words.get(words, ())
            if (entry.label, words) not in self._never and (_is_distinct(entry) or written == entry.spelling.upper())
        }
        found: dict[Words, str] = {}
        for entry in (entry for term in terms for table in self._tables for entry in table.by_term.get(term, ())):
            words = index_words(entry.spelling)
            if words and not entry.ambiguous and _is_distinct(entry) and (entry.label, words) not in self._never:
                found.setdefault(words, entry.spelling)
        return found


def _is_distinct(entry: Entry) -> bool:
    """The index keeps neither capitals nor signs, so "US$" and the code "IT" would find everyday words."""
    letters = "".join(index_words(entry.spelling))
    is_code = entry.label == "location" and entry.spelling.isupper() and entry.spelling.isascii() and len(letters) <= 3
    is_short_slang = entry.label == "channel" and not letters.isascii()
    return is_short_slang or (len(letters) >= _SHORTEST_WORD and (not is_code or entry.spelling in ("USA", "UAE")))


@cache
def _shipped() -> _Table:
    return _Table(entry for entry in (*lexicon().entries, *glossary().entries) if entry.label != "payment_period")
