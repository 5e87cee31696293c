"""A post as the values that it states and those that it withdraws."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from dashboard.changes.withdrawals import withdraws
from dashboard.models import Identifier, Post, Span
from dashboard.wording import in_english, kind_name
from extraction.identifiers import host_of
from extraction.text.readable import SIGNATURE, blank_regions
from extraction.values.stance import ALLOWED, FORBIDDEN

RULE, PRICE = "rule", "price"
_IDENTIFIER, _SITE = "identifier", "site"
_SUBJECTS = {"location": "location", "price": PRICE, "service": "service", "payment_method": "payment method"}
_TELLING = {"price": ("currency", "period", "up_to"), "location": ("country",)}
_OPPOSITES = {ALLOWED: FORBIDDEN, FORBIDDEN: ALLOWED}
_WORD = re.compile(r"\w+")
_HEADING_WITHIN = 1000


class Fact(NamedTuple):
    """A value, without the details that the extractor reads off its surroundings, such as a price's plan."""

    label: str
    value: str
    qualifier: str = ""

    @property
    def opposite(self) -> "Fact | None":
        stance = _OPPOSITES.get(self.qualifier) if self.label == "content" else None
        return self._replace(qualifier=stance) if stance else None


def fact_of(span: Span) -> Fact:
    if span.identifier_id:
        return identifier_fact(span.identifier_id)
    telling = _TELLING.get(span.label, ("stance",))
    return Fact(span.label, span.value.casefold(), " ".join(str(span.details.get(name, "")) for name in telling))


def identifier_fact(identifier: int) -> Fact:
    return Fact(_IDENTIFIER, str(identifier))


class Statement(NamedTuple):
    fact: Fact
    span: Span

    @property
    def words(self) -> str:
        """Empty for the target of a link, which is not among the words."""
        return "" if self.span.part == Span.Part.LINK else self.span.words.casefold()

    @property
    def line(self) -> str:
        text, span = self.span.post.text, self.span
        end = text.find("\n", span.end)
        return text[text.rfind("\n", 0, span.start) + 1 : end if end >= 0 else None].strip()

    @property
    def surroundings(self) -> tuple[str, str]:
        """What a stance or a currency is read from: the line, and the heading above it."""
        above = self.span.post.text[max(self.span.start - _HEADING_WITHIN, 0) : self.span.start].split("\n")[:-1]
        headings = (line.strip() for line in reversed(above) if line.rstrip().endswith(":"))
        return self.line, next(headings, "")

    @property
    def subject(self) -> str:
        """Empty for a value whose changes are not worth a report."""
        if self.fact.label == _SITE:
            return _SITE
        if self.fact.label == _IDENTIFIER:
            kind = self.span.details["kind"]
            return "" if kind in ("url", "domain") else "address" if kind in Identifier.WEB_KINDS else "contact"
        if self.fact.label == PRICE and "currency" not in self.span.details:
            return ""
        return RULE if self.fact.opposite else _SUBJECTS.get(self.fact.label, "")

    @property
    def english(self) -> str:
        span = self.span
        if self.fact.label == _SITE:
            return self.fact.value
        if self.fact.label == _IDENTIFIER:
            return f"{kind_name(span.details['kind'])} {span.value}"
        return f"{in_english(span.label, span.value, span.details)} {span.details.get('stance', '')}".strip()


Statements = dict[Fact, Statement]


class Version:
    def __init__(self, post: Post, spans: list[Span]) -> None:
        self.post = post
        self.stated: Statements = {}
        # A title and a signature are shown as they were when the page was saved, so they date nothing.
        self.around: Statements = {}
        self.withdrawn: Statements = {}
        for span in spans:
            if withdraws(span):
                into = self.withdrawn
            elif "disowned" in span.details and not span.identifier_id:
                continue
            else:
                into = self.around if span.part == Span.Part.TITLE or span.region == SIGNATURE else self.stated
            for fact in _facts(span):
                into.setdefault(fact, Statement(fact, span))

    @cached_property
    def text(self) -> str:
        return blank_regions(self.post.text, self.post.regions).casefold()

    @cached_property
    def words(self) -> frozenset[str]:
        return words_of(self.text)

    def count(self, words: str) -> int:
        """Not "35" in "35.50", nor "@desk" in "@desk_new". A currency may follow a number directly."""
        if words not in self.text:
            return 0
        end = r"(?![.,]?\d)" if words[-1:].isdecimal() else r"(?!\w)"
        return len(re.findall(rf"(?<!\w){re.escape(words)}{end}", self.text))


def words_of(text: str) -> frozenset[str]:
    return frozenset(_WORD.findall(text))


def _facts(span: Span) -> Iterator[Fact]:
    yield fact_of(span)
    # Pages come and go. What matters is a new or dropped site.
    if span.details.get("kind") in ("url", "domain") and (host := host_of(span.details["kind"], span.value)):
        yield Fact(_SITE, host)
