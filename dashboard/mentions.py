"""Narrows a case to the posts that may hold some words, so that only those need tokenising."""

import re

from django.db.models import Q, QuerySet

from dashboard.models import Case, Post
from extraction.text.words import spellings_of, stems

_MOST_STEMS = 3
# The English stemmer rewrites these endings: "proxy" has the stem "proxi", and "dying" has "die".
_REWRITTEN = re.compile(r"(?<=[a-z])(?:ie|(?<=b)le?|[iey])$")


def posts_that_may_say(case: Case, words: str) -> QuerySet[Post]:
    """Those with the words in their body or their thread's title, in any letter case or word form, and some others.

    It misses words written in decorative letters, such as full-width or mathematical ones.
    """
    if not (longest := sorted(dict.fromkeys(filter(str.strip, stems(words))), key=len, reverse=True)[:_MOST_STEMS]):
        return case.posts.none()
    patterns = list(map(_pattern, longest))

    def holding(field: str) -> Q:
        return Q(*((f"{field}__regex", pattern) for pattern in patterns))

    # Markup and entities may split a word of the raw body.
    return case.posts.filter(holding("raw") | holding("cleaned") | Q(thread__in=case.threads.filter(holding("title"))))


def _pattern(stem: str) -> str:
    """Spells out each letter's cases, as the databases fold Cyrillic differently or not at all."""
    return "".join(
        f"[{spellings_of(character)}]" if character.isalpha() else re.escape(character)
        for character in _REWRITTEN.sub("", stem)
    )
