"""A place's English name and country."""

import re
from functools import lru_cache

from extraction.lexicon import Entry, country_name, lexicon
from extraction.spans import Span

_ADJACENT = 3
_LEADING = re.compile(r"\A(?:the |г\. ?|город\w{0,2} )", re.IGNORECASE)


def name_place(text: str, span: Span, previous: Span | None) -> None:
    """`previous` is the place before this one, which tells "Los Angeles, CA" from "NL, CA"."""
    words = text[span.start : span.end]
    meanings = _meanings(words)
    if not meanings:
        span.value = words
        return
    chosen = meanings[0]
    if len(meanings) > 1 and previous and span.start - previous.end <= _ADJACENT:
        country = previous.details.get("country")
        if country and previous.value != country_name(country):
            chosen = next((entry for entry in meanings if entry.country == country), chosen)
    span.value = chosen.term
    if chosen.country:
        span.details["country"] = chosen.country


@lru_cache(maxsize=20_000)
def _meanings(words: str) -> list[Entry]:
    """Countries come first. Part of a name says nothing: New Mexico is not in Mexico."""
    found = lexicon().exact("location", words) or lexicon().exact("location", _LEADING.sub("", words).replace(".", ""))
    return sorted(found, key=lambda entry: entry.term != country_name(entry.country))
