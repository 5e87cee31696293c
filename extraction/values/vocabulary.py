"""The English term for a span's words. Words that no lexicon knows stay as they are."""

import re
from functools import cache, lru_cache

from extraction.lexicon import lexicon
from extraction.text.words import fold

# How much of the span a known term must cover to stand for it. "Статические прокси для парсинга" are proxies, but
# "not DMCA ignored" is not "DMCA ignored".
_LEAST_SHARE = {
    "service": 0.0,
    "payment_method": 0.3,
    "channel": 0.3,
    "currency": 0.3,
    "content": 0.5,
    "service_detail": 1.0,
    "support": 1.0,
}
VOCABULARY_LABELS = frozenset(_LEAST_SHARE)
# Words that change a term wherever they stand beside it. The lexicon says what they make of it: "BP cPanel hosting" is
# looked up as "bulletproof shared hosting".
_QUALIFIERS = {
    "service": re.compile(
        r"(?P<negated>\b(?:non|not|не)[ -]?|\b)(?:(?P<offshore>off-?shore|офф?шор\w*)|(?P<bulletproof>bullet[ -]?proof"
        r"|bp|бп|abuse[ -](?:proof|resistant)|anti-?(?:abuse|complaint)|[ао]буз\w{0,2}[ -]?(?:устойчив|стойк)\w+"
        r"|(?:анти)?абуз(?:н\w+)?|пуленепробиваем\w+))\b"
    ),
    "content": re.compile(
        r"(?P<negated>\b(?:non|not|не)[ -]?|\b)(?P<child>child\w*|kid(?:s|dy|die)?|underage|minors?|preteen|детск\w+"
        r"|дет(?:ей|ьми)|несовершеннолетн\w+|малолет\w+)\b"
    ),
}
_OPPOSITE = re.compile(r"\b(?:non|anti|анти)\b")


@lru_cache(maxsize=50_000)
def term_for(label: str, words: str) -> str:
    if exact := lexicon().exact(label, words):
        return exact[0].term
    folded = fold(words)
    if label in _QUALIFIERS and (qualifier := _QUALIFIERS[label].search(folded)):
        plain = _term_inside(label, f"{folded[: qualifier.start()]} {folded[qualifier.end() :]}")
        if qualifier["negated"]:
            return plain or words
        if plain and (qualified := lexicon().exact(label, f"{qualifier.lastgroup} {plain}")):
            return qualified[0].term
    return _term_inside(label, words) or (label == "content" and _use_of_accounts(words)) or words


def _use_of_accounts(words: str) -> str:
    """A server that is "good for PayPal" is for signing in there. The bare name would read as a way to pay."""
    wallets = [entry.term for entry in lexicon().exact("payment_method", words) if entry.section == "Wallets"]
    return f"use of {wallets[0]} accounts" if wallets and wallets[0][0].isupper() else ""


def _term_inside(label: str, words: str) -> str:
    found = lexicon().inside(label, words)
    if not found or found[1] < _LEAST_SHARE[label]:
        return ""
    entry, share = found
    # A use named by a word of several meanings is settled by the other words: "OTP bots" are not just bots.
    if label == "content" and share < 1 and (entry.ambiguous or _OPPOSITE.search(fold(words))):
        return ""
    return entry.term


@cache
def abuse_terms() -> frozenset[str]:
    """The uses that an ordinary host forbids."""
    return frozenset(entry.term for entry in lexicon().entries if entry.label == "content" and entry.section == "Abuse")


def is_term(label: str, value: str) -> bool:
    return value in _terms(label)


@cache
def _terms(label: str) -> frozenset[str]:
    return frozenset(entry.term for entry in lexicon().entries if entry.label == label)
