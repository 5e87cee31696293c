"""Two accounts side by side: who they are, and each piece of evidence in the words of its post."""

from typing import Any, NamedTuple

from django.db.models import Max, Min, Q

from dashboard.linking.adverts import shared_passages
from dashboard.linking.clues import key_of_value
from dashboard.linking.common import common_values
from dashboard.linking.evidence import ADVERT, KIND_NAMES, Evidence, Side
from dashboard.linking.suggestions import show_links
from dashboard.linking.wording import Sentence
from dashboard.marks import text_of
from dashboard.models import Account, Clue, CommonMark, Holding, Identifier, Link, Post, Span

_AROUND, _LONGEST_ADVERT, _MOST_CONTACTS = 130, 2500, 12


class Excerpt(NamedTuple):
    side: Side
    post: Post | None
    # Stretches of the post, and whether each is the evidence itself.
    parts: list[tuple[str, bool]]
    is_link_target: bool = False
    # The words that introduce it, for a reading in English.
    lead: str = ""


def link_between(one: Account, other: Account) -> Link:
    """An unsaved one where nothing ties them and nobody has decided."""
    show_links(one.case)
    first, second = sorted((one, other), key=lambda account: account.pk)
    link = Link.objects.filter(first=first, second=second).first() or Link(case=one.case)
    link.first, link.second = first, second
    return link


def about(account: Account) -> dict[str, Any]:
    claimed = Holding.objects.filter(account=account, claims=True).exclude(identifier__kind__in=Identifier.WEB_KINDS)
    return {
        "account": account,
        "contacts": claimed.select_related("identifier").order_by("identifier__kind", "pk")[:_MOST_CONTACTS],
        **account.posts.aggregate(first_seen=Min("date"), last_seen=Max("date")),
    }


def exhibits(link: Link) -> list[tuple[str, Evidence, list[Excerpt]]]:
    ids = {side["post"] for piece in link.evidence for side in piece["sides"]} - {None}
    posts = Post.objects.select_related("thread").in_bulk(ids)
    spans = Span.objects.filter(post__in=ids).exclude(identifier=None)
    # Of an identifier's spans in a post, the last one put here wins: one in the author's own words, if there is any.
    ordered = spans.order_by("-region", "-part", "-start")
    shown = {(span.post_id, span.identifier_id): span for span in ordered}

    def excerpt(piece: Evidence, side: Side, facing: Side) -> Excerpt:
        post, other = posts.get(side["post"]), posts.get(facing["post"])
        if post and other and piece["kind"] == ADVERT:
            return Excerpt(side, post, _cut(post.text, shared_passages(post, other), 0, _LONGEST_ADVERT))
        if post and (span := shown.get((post.pk, side["identifier"]))):
            text = text_of(post, span.part)
            start = text.rfind(" ", 0, max(span.start - _AROUND, 0)) + 1
            parts = _cut(text, [(span.start, span.end)], max(start, span.start - 2 * _AROUND), span.end + _AROUND)
            return Excerpt(side, post, parts, span.part == Span.Part.LINK, Sentence.around(span).before)
        return Excerpt(side, post, [])

    return [
        (KIND_NAMES[piece["kind"]], piece, [excerpt(piece, *piece["sides"]), excerpt(piece, *piece["sides"][::-1])])
        for piece in link.evidence
    ]


def common_between(link: Link) -> list[CommonMark]:
    """The marks that keep a value of both accounts from linking them."""
    marks = {key_of_value(link.case_id, value): mark for value, mark in common_values(link.case).items()}
    held = Clue.objects.filter(Q(account=link.first) | Q(account=link.second), key__in=marks)
    keys = list(held.values_list("key", flat=True))
    return [mark for key, mark in marks.items() if keys.count(key) == 2]


def _cut(text: str, marked: list[tuple[int, int]], position: int, end: int) -> list[tuple[str, bool]]:
    parts = [("…", False)] if position else []
    for start, stop in marked:
        if start < end:
            parts += [(text[position:start], False), (text[start:stop], True)]
            position = stop
    return [*parts, (text[position:end] + "…" * (len(text) > max(end, position)), False)]
