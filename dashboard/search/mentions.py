"""Narrows a case to the posts that may hold some words, so that only those need tokenising."""

import re

from django.db.models import Q, QuerySet
from django.db.models.expressions import RawSQL

from dashboard.models import Case, Post, PostEntry, Unindexed
from dashboard.search.engine import AllOf, Phrase, any_of, matching
from extraction.text.words import spellings_of, stems

_MOST_STEMS = 3
# The English stemmer rewrites these endings: "proxy" has the stem "proxi", and "dying" has "die".
_REWRITTEN = re.compile(r"(?<=[a-z])(?:ie|(?<=b)le?|[iey])$")
# The index cuts such words out of a text just as the tokeniser does.
_INDEXED = re.compile(r"[a-zа-я]{1,50}|[0-9]{1,50}")
# It keeps these endings, which the stemmer takes off. See `search.words.index_word`.
_KEPT = ("", "ен", "иен", "ьен")


def posts_that_may_say(case: Case, words: str) -> QuerySet[Post]:
    """Those with the words in their body, or in the title of the thread that they open, in any letter case or word
    form, and some others.

    Among posts that have yet to be indexed it misses words in decorative letters, such as full-width ones.
    """
    if not (wanted := sorted(dict.fromkeys(filter(str.strip, stems(words))), key=len, reverse=True)):
        return case.posts.none()
    spelled = _spelling(wanted[:_MOST_STEMS])
    if not (indexed := list(filter(_INDEXED.fullmatch, wanted))):
        return case.posts.filter(spelled)
    forms = AllOf(tuple(any_of(Phrase((stem + ending,)) for ending in _KEPT) for stem in indexed))
    source, parameters, _ = matching(PostEntry, forms)
    unread = case.posts.filter(spelled, depth=Post.Depth.UNREAD)
    unindexed = Post.objects.filter(spelled, pk__in=Unindexed.objects.filter(case=case).values("post"))
    waiting, more = unread.values("pk").union(unindexed.values("pk"), all=True).query.sql_with_params()
    # One statement, so that a post which a worker is moving on is found in one of the three.
    ids = f"SELECT entry.post_id {source} AND entry.case_id = %s UNION ALL SELECT * FROM ({waiting}) waiting"
    return Post.objects.filter(pk__in=RawSQL(ids, [*parameters, case.pk, *more]))


def _spelling(wanted: list[str]) -> Q:
    patterns = list(map(_pattern, wanted))

    def holding(field: str) -> Q:
        return Q(*((f"{field}__regex", pattern) for pattern in patterns))

    # Markup and entities may split a word of the raw body.
    return holding("raw") | holding("cleaned") | holding("thread__title")


def _pattern(stem: str) -> str:
    """Spells out each letter's cases, as the databases fold Cyrillic differently or not at all."""
    return "".join(
        f"[{spellings_of(character)}]" if character.isalpha() else re.escape(character)
        for character in _REWRITTEN.sub("", stem)
    )
