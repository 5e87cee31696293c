"""From what a person types on the Lexicon page to entries that are ready to be stored."""

import re
from collections.abc import Iterable

from django.contrib.auth.models import User

from dashboard.lexicon.terms import ABUSE, ONLY_NAMES, WHOLE_TERM, CaseTerms, word_forms, words_of
from dashboard.models import Case, Term
from dashboard.models.spans import LONGEST_LABEL
from dashboard.wording import LABEL_NAMES, label_name
from extraction.errors import InputError
from extraction.lexicon import lexicon
from extraction.spans import IDENTIFIER_LABELS
from extraction.text.words import fold
from extraction.values.typed import read_typed

MOST_SPELLINGS = 30
LONGEST_WORDS = 80
_TAKING_TERMS = [label for label in LABEL_NAMES if label not in (*IDENTIFIER_LABELS, "price")]
_BETWEEN_SPELLINGS = re.compile(r"[\n;]|,\s")
_ATTRIBUTE_NAME = re.compile(r"[^\W\d_][\w -]+")


def labels_taking_terms(own: Iterable[str]) -> list[str]:
    return [*_TAKING_TERMS, *sorted(set(own).difference(LABEL_NAMES), key=fold)]


def label_named(name: str, own: Iterable[str]) -> str | None:
    """The label that a reader would take this name for."""
    wanted, labels = _letters(name) or name, [*LABEL_NAMES, *own]
    return next((label for label in labels if wanted in (_letters(label), _letters(label_name(label)))), None)


class Drafts:
    def __init__(self, case: Case, user: User) -> None:
        self._case, self._user = case, user
        self._own = list(case.terms.values_list("label", "term"))
        self._labels = labels_taking_terms(label for label, _ in self._own)

    def spellings(self, label: str, english: str, typed: str, is_abuse: bool = False) -> list[Term]:
        term = self._english(self._checked(label), english)
        if is_abuse and label != "content":
            raise InputError("Only a use can be abuse.")
        marking = [ABUSE] if is_abuse and term not in CaseTerms(self._case).abuse else []
        return [self._row(label, spelling, term) for spelling in _spellings(typed, not is_abuse) + marking]

    def forbidden(self, label: str, typed: str) -> list[Term]:
        return [self._row(self._checked(label), words_of(spelling), "") for spelling in _spellings(typed)]

    def renaming(self, label: str, shipped: str, english: str) -> list[Term]:
        if not (old := _known(shipped, _shipped_terms(self._checked(label)))):
            raise InputError(f"Hostscope ships no term “{_words(shipped)}” for {label_name(label)}.")
        if (new := self._english(label, english, keep=old)) == old:
            raise InputError(f"“{_words(english)}” stands for “{old}” already.")
        return [self._row(label, WHOLE_TERM + old, new)]

    def attribute(self, name: str, examples: str) -> list[Term]:
        """An example is its own term, unless it is written as in a lexicon file: `English = spelling; spelling`."""
        name = " ".join(name.split())
        if len(name) > LONGEST_LABEL or not _ATTRIBUTE_NAME.fullmatch(name):
            raise InputError(f"A name has 2 to {LONGEST_LABEL} letters, digits, spaces or hyphens, a letter first.")
        if taken := label_named(name, self._labels):
            raise InputError(f"That name is taken by the attribute {label_name(taken)}. Choose another.")
        # Spelled as the shipped labels are, where `label_name` gives the name back.
        label = (name.lower() if name[1:].islower() else name).replace(" ", "_")
        rows = []
        for line in examples.splitlines():
            english, _, typed = line.partition("=") if "=" in line else ("", "", line)
            for spelling in _spellings(typed, bool(english)):
                rows.append(self._row(label, spelling, _words(english) or words_of(spelling)))
        if not 0 < len(rows) <= MOST_SPELLINGS:
            raise InputError(f"Give between 1 and {MOST_SPELLINGS} examples, as posts write them.")
        return rows

    def _checked(self, label: str) -> str:
        if label not in self._labels:
            raise InputError("Choose an attribute from the list. Prices, contacts and addresses take no terms.")
        return label

    def _english(self, label: str, typed: str, keep: str = "") -> str:
        """A known term keeps its spelling, so that profiles count one value. A renaming may respell `keep`."""
        if not (typed := _words(typed)):
            raise InputError("Give the English term.")
        known = {*_shipped_terms(label), *(term for own, term in self._own if own == label)} - {keep}
        read = read_typed(label, _known(typed, known) or typed)
        if not read:
            raise InputError(f"“{typed}” cannot be read as a value of {label_name(label)}.")
        return read[0]

    def _row(self, label: str, spelling: str, term: str) -> Term:
        return Term(case=self._case, label=label, spelling=spelling, term=term, made_by=self._user)


def _shipped_terms(label: str) -> set[str]:
    return {entry.term for entry in lexicon().entries if entry.label == label}


def _known(typed: str, terms: set[str]) -> str | None:
    typed = _words(typed)
    return typed if typed in terms else min((term for term in terms if fold(term) == fold(typed)), default=None)


def _spellings(typed: str, needed: bool = True) -> list[str]:
    spellings = list(filter(None, map(_words, _BETWEEN_SPELLINGS.split(typed))))
    if not needed <= len(spellings) <= MOST_SPELLINGS:
        raise InputError(f"Give between 1 and {MOST_SPELLINGS} spellings at a time.")
    for spelling in spellings:
        if not word_forms(words_of(spelling)) or words_of(spelling).startswith((ONLY_NAMES, WHOLE_TERM)):
            raise InputError(f"“{spelling}” cannot be a spelling. Write the words as a post does.")
    return spellings


def _words(typed: str) -> str:
    words = " ".join(typed.split())
    if len(words) > LONGEST_WORDS:
        raise InputError(f"A term or a spelling has at most {LONGEST_WORDS} characters: “{words[:30]}…” is longer.")
    return words


def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, fold(name)))
