"""The filters of the pages' URLs, described and held to."""

from typing import Any

from django.http import HttpRequest
from pydantic import Field

from dashboard.api.shapes import Out
from dashboard.bulletproof import LEVELS
from dashboard.models import Case
from dashboard.search.facts import OWN_LABEL, Tally
from dashboard.search.filters import ATTRIBUTES, LONGEST_QUERY, POSTS, PROVIDERS, Filters, read_filters
from extraction.errors import InputError

_MOST_COUNTS = 200
_TEXT, _DAY = {"type": "string"}, {"type": "string", "format": "date"}
_PRICE, _LENGTH = {"type": "number", "minimum": 0}, {"type": "integer", "minimum": 0}
_WORDS, _NUMBERS = {"type": "array", "items": _TEXT}, {"type": "array", "items": _LENGTH}
_OF_BOTH: dict[str, tuple[dict[str, Any], str]] = {
    "q": (_TEXT | {"maxLength": LONGEST_QUERY}, "Words, or an identifier in any spelling."),
    **{name: (_WORDS, f"{heading}. All of the values must be stated.") for name, heading in ATTRIBUTES.items()},
    "source": (_NUMBERS, "Any of these forums, by id."),
    "from": (_DAY, "The first day."),
    "to": (_DAY, "The last day."),
    "min_price": (_PRICE, "A month, in `currency`."),
    "max_price": (_PRICE, "A month, in `currency`."),
    "currency": (_TEXT, "Of the price limits. USD unless given."),
}
_PARAMETERS: dict[str, dict[str, tuple[dict[str, Any], str]]] = {
    POSTS: _OF_BOTH
    | {
        "language": (_WORDS, "Any of these, such as ru."),
        "weekday": (_NUMBERS, "Any of these. Monday is 1."),
        "hour": (_NUMBERS, "Any of these, in UTC."),
        "provider": (_NUMBERS, "Any of these, by id."),
        "min_length": (_LENGTH, "In characters."),
        "max_length": (_LENGTH, "In characters."),
        "offers": ({"type": "integer", "enum": [0, 1]}, "1 for providers' offers only."),
    },
    PROVIDERS: _OF_BOTH
    | {
        "status": (_WORDS, "Any of these."),
        "tag": (_WORDS, "All of these."),
        "bulletproof": (_WORDS, f"The stance on abuse. Any of: {', '.join(LEVELS)}."),
    },
}


class FacetCount(Out):
    value: str
    count: int
    estimated: bool = Field(description="Whether it was counted in a sample.")


def described(scope: str) -> dict[str, Any]:
    """For the OpenAPI document, as `read_filters` reads the query string itself."""
    return {
        "parameters": [
            {"in": "query", "name": name, "required": False, "schema": schema, "description": description}
            for name, (schema, description) in _PARAMETERS[scope].items()
        ]
    }


def strict_filters(request: HttpRequest, case: Case, scope: str) -> Filters:
    """A page drops what it cannot read, and says so. A script would take the wider result for the one it asked for."""
    filters, known = read_filters(case, request.GET, scope), {*_PARAMETERS[scope], "sort", "limit", "cursor"}
    unread = [name[:40] for name in request.GET if name not in known and not name.startswith(OWN_LABEL)]
    unread += filters.unread
    empty = [name for name, values in request.GET.lists() if name != "q" and not all(map(str.strip, values))]
    unread += [f"{name[:40]}, which is empty" for name in empty]
    if len(request.GET.get("q", "")) > LONGEST_QUERY:
        unread.append(f"q, past {LONGEST_QUERY} characters")
    if request.GET.get("offers", "") not in ("", "0", "1"):
        unread.append("offers, which is 0 or 1")
    if unread:
        raise InputError(f"These filters cannot be read: {'; '.join(unread[:10])}.")
    return filters


def facet_counts(tally: Tally, step: int = 1) -> dict[str, list[FacetCount]]:
    return {
        facet: [FacetCount(value=value, count=count * step, estimated=step > 1) for value, count in commonest]
        for facet, counts in tally.facets.items()
        if (commonest := counts.most_common(_MOST_COUNTS))
    }
