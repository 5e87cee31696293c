"""What a span or a claim gives the facets, and the marks by which the index finds it."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import Any, NamedTuple

from extraction.lexicon import lexicon
from extraction.spans import LABELS
from extraction.text.duplicates import digest
from extraction.values.stance import ALLOWED, FORBIDDEN

# The facet of a label that a case or a model has added.
OWN_LABEL = "label."
_LONGEST_VALUE = 100
_FACETS = {"currency": "priced_in"}


class Fact(NamedTuple):
    """`facet` is also the parameter in a URL."""

    facet: str
    value: str

    @property
    def line(self) -> str:
        return f"{self.facet}\t{self.value}"

    @property
    def mark(self) -> str:
        return mark(self.facet, self.value)


@lru_cache(maxsize=50_000)
def mark(facet: str, value: object = "") -> str:
    """It mixes letters and digits, as no word of the index does."""
    return "m0" + digest(facet, str(value).casefold())[:14]


def fact(facet: str, value: str) -> Fact:
    return Fact(" ".join(facet.split()), " ".join(value.split())[:_LONGEST_VALUE].rstrip())


def facts_of(label: str, value: str, details: dict[str, Any]) -> list[Fact]:
    if "kind" in details:
        return [Fact("kind", details["kind"])]
    if label == "price" or not value.strip():
        return []
    if label == "location":
        country = details.get("country")
        return [fact("location", value), *([Fact("country", country)] if country else [])]
    facet = _FACETS.get(label, label) if label in LABELS else OWN_LABEL + label
    if label == "content":
        facet = {ALLOWED: "allows", FORBIDDEN: "forbids"}.get(details.get("stance", ""), label)
    # Who allows bank phishing allows phishing. Who forbids it need not forbid the rest.
    broader = _broader_terms(label).get(value, []) if facet in ("allows", "service") else []
    return [fact(facet, term) for term in (value, *broader)]


@cache
def _broader_terms(label: str) -> dict[str, list[str]]:
    """The terms that another ends in: a "bulletproof VPS" is a "VPS"."""
    terms = {entry.term for entry in lexicon().entries if entry.label == label}
    return {term: sorted(other for other in terms if term.endswith(f" {other}")) for term in terms}


def identifier_key(kind: str, value: str) -> str:
    """An address with no channel word beside it is taken for e-mail, yet it is the same address as the Jabber one."""
    return digest("email" if kind == "jabber" else kind, value)


def identifier_mark(kind: str, value: str) -> str:
    return mark("identifier", identifier_key(kind, value))


class Tally:
    """By facet, how many entries have each value. Spellings that differ only in capitals are one value."""

    def __init__(self, entries: Iterable[str] = ()) -> None:
        self.facets: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self._spellings: dict[tuple[str, str], str] = {}
        for line, count in Counter("\n".join(entries).split("\n")).most_common():
            if line:
                facet, value = line.split("\t")
                self.add(facet, value, count)

    def add(self, facet: str, value: str, count: int = 1) -> None:
        self.facets[facet][self._spellings.setdefault((facet, value.casefold()), value)] += count
