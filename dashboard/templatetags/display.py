"""Filters that every template has."""

from datetime import datetime

from django import template

from dashboard import wording
from dashboard.claims import Claim
from dashboard.holdings import GROUNDS
from extraction.lexicon import country_name
from extraction.text.words import CYRILLIC
from extraction.values.english import gloss

register = template.Library()
register.filter("kind_name", wording.kind_name)
register.filter("period_name", wording.period_name)
register.filter("country_name", country_name)


@register.filter
def ground(name: str) -> str:
    return GROUNDS[name]


@register.filter
def english(claim: Claim, label: str) -> str:
    return wording.in_english(label, claim["value"], claim["details"])


@register.filter
def amount(claim: Claim) -> str:
    return wording.amount(claim["value"], claim["details"])


@register.filter
def glossed(words: str) -> str:
    """A word-by-word reading of Russian words, and nothing for others."""
    return wording.GLOSS_MARK + gloss(words[:200]) if CYRILLIC.search(words) else ""


@register.filter
def service_name(value: str) -> str:
    return wording.in_english("service", value, {})


@register.filter
def other_spellings(claim: Claim) -> list[str]:
    """The originals that say more than the English does."""
    value = claim["value"]
    spellings = {words.casefold(): words for words in reversed(claim["originals"])}
    return [words for key, words in reversed(spellings.items()) if key != value.casefold() or CYRILLIC.search(value)]


@register.filter
def day(date: datetime | str | None) -> str:
    """A datetime, or one stored as text, as its day."""
    return str(date)[:10] if date else "–"


@register.filter
def minute(date: datetime) -> str:
    return f"{date:%Y-%m-%d %H:%M}"


@register.filter
def has_mixed_scripts(value: str) -> bool:
    return bool(CYRILLIC.search(value)) and any(letter.isascii() and letter.isalpha() for letter in value)
