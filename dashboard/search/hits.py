"""A post that was found, with the passages that show why."""

import re
from collections import defaultdict
from collections.abc import Iterator
from html import escape, unescape
from typing import NamedTuple

from django.utils.safestring import SafeString, mark_safe

from dashboard.models import Post, Span
from dashboard.search.entries import is_own
from dashboard.search.facts import facts_of, identifier_mark
from dashboard.search.posts import PostSearch
from dashboard.search.prices import price_fields
from dashboard.search.query import Query
from dashboard.search.rates import Converted
from dashboard.search.words import WORD, index_word
from dashboard.wording import GLOSS_MARK
from extraction.text.readable import region_at
from extraction.text.words import CYRILLIC
from extraction.values.english import gloss

Stretch = tuple[int, int]
_AROUND, _OPENING, _PASSAGES, _LONGEST_PASSAGE = 70, 240, 4, 400
_SEARCHED_CHARACTERS = 100_000
_MARK = re.compile("</?mark>")
_REGIONS = {"quote": "In a quote", "signature": "In the signature"}


class Passage(NamedTuple):
    place: str
    html: SafeString

    @property
    def english(self) -> str:
        """A word-by-word reading, if it is in Russian."""
        words = unescape(_MARK.sub("", self.html))
        return GLOSS_MARK + gloss(words) if CYRILLIC.search(words) else ""


class Hit(NamedTuple):
    post: Post
    title: SafeString
    passages: list[Passage]
    # The lowest price within the limits, where there are any.
    monthly: Converted | None
    period: str


def hits_of(search: PostSearch, ids: list[int]) -> list[Hit]:
    # The search has kept to the case. Told the case again, SQLite would walk all its posts to find these few.
    posts = Post.objects.select_related("thread__source", "account").in_bulk(ids)
    filters, spans = search.filters, defaultdict(list)
    if filters.required or filters.limits_price or search.query.identifiers:
        for span in Span.objects.filter(post__in=ids):
            spans[span.post_id].append(span)
    return [_hit(search, posts[pk], spans[pk]) for pk in ids if pk in posts]


def _hit(search: PostSearch, post: Post, spans: list[Span]) -> Hit:
    query, facts = search.query, {one.mark for one in search.filters.required}
    identifiers = {identifier_mark(*reading) for reading in query.identifiers}
    own = [span for span in spans if is_own(span.region, span.confidence, span.details)]
    shown = [span for span in own if any(one.mark in facts for one in facts_of(span.label, span.value, span.details))]
    shown += [one for one in spans if identifier_mark(one.details.get("kind", ""), one.value) in identifiers]
    monthly, price = min(_prices(search, post, own), key=lambda pair: pair[0].amount, default=(None, None))
    shown += [price] if price else []
    in_title = [(span.start, span.end) for span in shown if span.part == Span.Part.TITLE]
    in_body = [(span.start, span.end) for span in shown if span.part != Span.Part.TITLE]
    passages = [
        Passage(_REGIONS.get(region_at(post.regions, start), ""), html)
        for start, html in _passages(post.text, in_body + _said(query, post.text))
    ]
    others = {"Translation": post.translation, "Link target": " ".join(link.target for link in post.links)}
    for place, text in others.items():
        passages += [Passage(place, html) for _, html in _passages(text, _said(query, text))[:1]]
    title = post.thread.title[:_LONGEST_PASSAGE]
    return Hit(
        post,
        _marked(title, 0, len(title), in_title + _said(query, title)),
        passages or [Passage("", _marked(post.text, 0, _OPENING, []))],
        monthly,
        price.details["period"] if price else "",
    )


def _prices(search: PostSearch, post: Post, spans: list[Span]) -> Iterator[tuple[Converted, Span]]:
    filters = search.filters
    least, most = filters.min_price or 0, float("inf") if filters.max_price is None else filters.max_price
    for span in spans if filters.limits_price else []:
        if span.label == "price" and (price := price_fields(filters.rates, span.value, span.details, post.date)):
            monthly = filters.rates.convert(price["amount"], price["currency"], price["day"], filters.currency)
            if monthly and least <= monthly.amount <= most:
                yield monthly, span


def _said(query: Query, text: str) -> list[Stretch]:
    if not query.phrases or not text:
        return []
    found = list(WORD.finditer(text, 0, _SEARCHED_CHARACTERS))
    words = tuple(index_word(word[0]) for word in found)
    firsts, lengths = {phrase[0] for phrase in query.phrases if phrase}, set(map(len, query.phrases)) - {0}
    return [
        (found[at].start(), found[at + length - 1].end())
        for at, word in enumerate(words)
        if word in firsts
        for length in lengths
        if at + length <= len(words) and words[at : at + length] in query.phrases
    ]


def _passages(text: str, stretches: list[Stretch]) -> list[tuple[int, SafeString]]:
    """Around the first of each different match, so that a repeated word does not hide the others."""
    firsts = {text[start:end].casefold()[:5]: (start, end) for start, end in sorted(stretches, reverse=True)}
    windows: list[list[int]] = []
    for start, end in sorted(firsts.values()):
        if windows and start - windows[-1][1] <= 2 * _AROUND and end - windows[-1][0] <= _LONGEST_PASSAGE:
            windows[-1][1] = max(end, windows[-1][1])
        else:
            windows.append([start, min(end, start + _LONGEST_PASSAGE)])
    return [
        (start, _marked(text, _lead(text, start), _tail(text, end), stretches)) for start, end in windows[:_PASSAGES]
    ]


def _lead(text: str, start: int) -> int:
    return 0 if start <= _AROUND else text.find(" ", start - _AROUND, start) + 1 or start - _AROUND


def _tail(text: str, end: int) -> int:
    stop = end + _AROUND
    return stop if stop >= len(text) or (space := text.rfind(" ", end, stop)) < 0 else space


def _marked(text: str, position: int, stop: int, stretches: list[Stretch]) -> SafeString:
    html = ["… " * (position > 0)]
    for start, end in sorted(stretches, key=lambda one: (one[0], -one[1])):
        start, end = max(start, position), min(end, stop)
        if start < end:
            html += [escape(text[position:start]), f"<mark>{escape(text[start:end])}</mark>"]
            position = end
    return mark_safe("".join([*html, escape(text[position:stop]), " …" * (stop < len(text))]))
