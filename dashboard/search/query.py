"""What was typed into the search box, as a condition. Only quotes, a leading minus and OR are syntax."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice, product
from typing import NamedTuple

from dashboard.models import Case
from dashboard.search.engine import AllOf, Condition, Phrase, any_of, marked
from dashboard.search.facts import identifier_mark
from dashboard.search.meanings import Meanings, Words
from dashboard.search.recognising import recognise, recognise_in, widened
from dashboard.search.words import WORD, forms_of, index_words

MOST_TERMS = 16
_TERM = re.compile(r'([-−]?)(?:["«“„]([^"»“”]*)["»“”]?|(\S+))')
_OR = ("OR", "ИЛИ", "|")
_MOST_FORMS = 12
_LONGEST_RUN = 3
_IN_TEXT = ("icq", "domain", "ip", "email", "telegram")


class _Term(NamedTuple):
    text: str
    quoted: bool = False
    excluded: bool = False


@dataclass
class Query:
    wanted: list[Condition] = field(default_factory=list)
    unwanted: list[Condition] = field(default_factory=list)
    # What to highlight and rank by, and whether each was typed or only means the same.
    phrases: dict[Words, bool] = field(default_factory=dict)
    identifiers: list[tuple[str, str]] = field(default_factory=list)
    expansions: dict[str, list[str]] = field(default_factory=dict)
    # The terms that could not be looked for.
    ignored: list[str] = field(default_factory=list)


def parse(case: Case, typed: str) -> Query:
    return _Parser(case).parse(typed) if typed else Query()


class _Parser:
    def __init__(self, case: Case) -> None:
        self.case, self.query, self.meanings = case, Query(), Meanings(case)

    def parse(self, typed: str) -> Query:
        terms = [
            _Term(quoted or bare, not bare, bool(minus))
            for minus, quoted, bare in _TERM.findall(typed)
            if quoted or bare
        ]
        # A contact may be written with spaces and dashes.
        if len(terms) > 1 and not re.search(r'"|(?:^|\s)-[^\s\d]', typed) and recognise(typed):
            terms = [_Term(typed)]
        self.query.ignored = [term.text for term in terms if not WORD.search(term.text) and term.text not in _OR]
        terms = [term for term in terms if term.text not in self.query.ignored]
        self.query.ignored += [term.text for term in terms[MOST_TERMS:]]
        wanted, either = self.query.wanted, False
        for run in self._runs(terms[:MOST_TERMS]):
            if _is_or(run[0]) and (len(terms) > 1 or run[0].text == "|"):
                either = bool(wanted)
                continue
            if run[0].excluded:
                self.query.unwanted.append(self._condition(run))
            else:
                wanted.append(any_of([wanted.pop(), self._condition(run)]) if either else self._condition(run))
            either = False
        return self.query

    def _runs(self, terms: list[_Term]) -> Iterator[list[_Term]]:
        """Words that make one term of a lexicon stay together: "dedicated server" also finds "дедик"."""
        while terms:
            runs = (terms[:length] for length in range(min(_LONGEST_RUN, len(terms)), 1, -1))
            run = next((run for run in runs if self._is_one_term(run)), terms[:1])
            yield run
            terms = terms[len(run) :]

    def _is_one_term(self, run: list[_Term]) -> bool:
        text = " ".join(term.text for term in run)
        plain = not any(term.quoted or term.excluded or _is_or(term) for term in run)
        return plain and bool(self.meanings.of(text, _forms(text)))

    def _condition(self, run: list[_Term]) -> Condition:
        text, term = " ".join(one.text for one in run), run[0]
        typed = _forms(text)
        others = {} if term.quoted else _shortest(self.meanings.of(text, typed), typed)
        readings = recognise_in(self.case, text) if len(run) == 1 else []
        readings = list(dict.fromkeys([*readings, *(widened(*reading) for reading in readings)]))
        canonical = [index_words(value) for kind, value in readings if kind in _IN_TEXT]
        if others:
            self.query.expansions[text] = list(others.values())
        if not term.excluded:
            self.query.identifiers += readings
            self.query.phrases = dict.fromkeys(others, False) | self.query.phrases
            self.query.phrases |= dict.fromkeys(typed + canonical, True)
        parts: list[Condition] = [Phrase(words) for words in (*typed, *canonical, *others) if words]
        parts += [marked(identifier_mark(*reading)) for reading in readings]
        if len(run) > 1:
            parts.append(AllOf(tuple(self._condition([one]) for one in run)))
            for one in run:  # the page names each spelling once
                rest = [other for other in self.query.expansions.pop(one.text, []) if other not in others.values()]
                self.query.expansions |= {one.text: rest} if rest else {}
        return any_of(parts)


def _is_or(term: _Term) -> bool:
    return term.text in _OR and not term.quoted and not term.excluded


def _forms(text: str) -> list[Words]:
    return list(islice(product(*map(forms_of, WORD.findall(text))), _MOST_FORMS))


def _shortest(spellings: dict[Words, str], typed: list[Words]) -> dict[Words, str]:
    """Leaves out a spelling that holds another: what says "почтовый спам" is found by "спам"."""
    # Nor does a part stand for the whole: the slang "dedic" has the stem of every "dedicated".
    spellings = {words: one for words, one in spellings.items() if not any({*words} < {*whole} for whole in typed)}
    spaced = {words: f" {' '.join(words)} " for words in (*spellings, *typed)}
    return {
        words: spelling
        for words, spelling in spellings.items()
        if words not in typed and not any(other != words and inner in spaced[words] for other, inner in spaced.items())
    }
