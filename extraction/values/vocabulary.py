"""The English term for a span's words. Words that no lexicon knows stay as they are."""

from functools import cache, lru_cache

from extraction.lexicon import lexicon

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


@lru_cache(maxsize=50_000)
def term_for(label: str, words: str) -> str:
    found = lexicon().inside(label, words)
    return found[0].term if found and found[1] >= _LEAST_SHARE[label] else words


@cache
def abuse_terms() -> frozenset[str]:
    """The uses that an ordinary host forbids."""
    return frozenset(entry.term for entry in lexicon().entries if entry.label == "content" and entry.section == "Abuse")


def is_term(label: str, value: str) -> bool:
    return value in _terms(label)


@cache
def _terms(label: str) -> frozenset[str]:
    return frozenset(entry.term for entry in lexicon().entries if entry.label == label)
