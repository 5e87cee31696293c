"""The shipped lexicon and a case's own entries side by side, a row for each English term."""

from collections import defaultdict
from dataclasses import dataclass, field
from functools import cache

from dashboard.lexicon.terms import ABUSE, WHOLE_TERM, CaseTerms, word_forms, words_of
from dashboard.models import Term
from dashboard.wording import in_english, label_name
from extraction.lexicon import Entry, lexicon
from extraction.text.words import fold

_Key = tuple[str, str]


@dataclass
class Row:
    """The row without a term holds the spellings that are forbidden for its label."""

    label: str
    term: str
    is_abuse: bool = False
    shipped: list[Entry] = field(default_factory=list)
    # The shipped spellings that an entry of the case gives another meaning, or none.
    overruled: set[str] = field(default_factory=set)
    own: list[Term] = field(default_factory=list)
    renaming: Term | None = None
    abuse_mark: Term | None = None

    @property
    def name(self) -> str:
        return self.renaming.term if self.renaming else self.term

    @property
    def reading(self) -> str:
        """The English for a term that is a code or is Russian."""
        english = in_english(self.label, self.name, {})
        return english if english != self.name else ""

    @property
    def attribute(self) -> str:
        return label_name(self.label)

    @property
    def is_own(self) -> bool:
        return bool(self.own or self.renaming or self.abuse_mark)


def rows_of(entries: list[Term], terms: CaseTerms, query: str) -> list[Row]:
    """Those that the case has touched come first. The query is found within any spelling, or in another word form."""
    rows = {key: Row(*key, shipped=shipped) for key, shipped in _shipped().items()}
    for entry in entries:
        is_renaming = entry.spelling.startswith(WHOLE_TERM)
        key = entry.label, entry.spelling[1:] if is_renaming else entry.term
        row = rows.setdefault(key, Row(*key))
        if is_renaming:
            row.renaming = entry
        elif entry.spelling == ABUSE:
            row.abuse_mark = entry
        else:
            row.own.append(entry)
            for shipped in lexicon().exact(entry.label, words_of(entry.spelling)):
                if shipped.term != entry.term:
                    rows[shipped.label, shipped.term].overruled.add(shipped.spelling)
    found = [row for row in rows.values() if not query or _holds(row, query)]
    for row in found:
        row.is_abuse = row.label == "content" and row.name in terms.abuse
    return sorted(found, key=lambda row: (not row.is_own, fold(row.name) != fold(query), row.name.lower()))


@cache
def _shipped() -> dict[_Key, list[Entry]]:
    by_term: defaultdict[_Key, dict[str, Entry]] = defaultdict(dict)
    for entry in lexicon().entries:
        by_term[entry.label, entry.term].setdefault(entry.spelling, entry)
    return {key: list(entries.values()) for key, entries in by_term.items()}


def _holds(row: Row, query: str) -> bool:
    own = [words_of(entry.spelling) for entry in row.own]
    return (
        fold(query) in "\n".join(map(fold, [row.term, row.name, *own, *(entry.spelling for entry in row.shipped)]))
        or any(word_forms(words) == word_forms(query) for words in own)
        or any(entry.term == row.term for entry in lexicon().exact(row.label, query))
    )
