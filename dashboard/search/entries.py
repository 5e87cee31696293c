"""Writes posts into the index."""

from collections import defaultdict
from datetime import datetime
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import Count, Max
from django.db.models.expressions import RawSQL

from dashboard.bulk import among, batches, insert_rows
from dashboard.claims import LEAST_CONFIDENCE
from dashboard.models import Case, Post, PostEntry, PostPrice, Span, Unindexed
from dashboard.search.facts import Fact, facts_of, identifier_mark, mark
from dashboard.search.names import index_names
from dashboard.search.prices import price_fields
from dashboard.search.rates import DatedRate, Rates
from dashboard.search.words import index_text
from dashboard.search.writing import insert
from extraction.identifiers import host_of
from extraction.text.readable import QUOTE

ID_BITS = 40
# Each post is in the samples whose step divides a number that is drawn from its id.
SAMPLE_STEPS = (256, 64, 16, 4)
OFFER, PRICED, STATES = mark("offer"), mark("priced"), mark("states")
_COLUMNS = ("id", "case_id", "post_id", "second", "length", "facts", "marks", "words")


class _Post(NamedTuple):
    pk: int
    raw: str
    cleaned: str | None
    translation: str
    markup: dict[str, Any] | None
    date: datetime | None
    languages: str
    opens_thread: bool
    account: int | None
    thread: int
    thread__title: str
    thread__source: int


class _Grounds(NamedTuple):
    """What may change under an entry. A span is never altered, only replaced by one with a later id."""

    offers: dict[int, bool]
    spans: dict[str, int | None]
    rates: dict[str, list[DatedRate]]


def place_of(day: int, post: int = 0) -> int:
    """`day` is an ordinal, and zero for an undated post."""
    return day << ID_BITS | post


def is_own(region: str, confidence: float, details: dict[str, Any]) -> bool:
    """Whether a span is the author's own word. A signature counts for contacts only, as in a profile."""
    elsewhere = region == QUOTE or (region and "kind" not in details)
    return not elsewhere and confidence >= LEAST_CONFIDENCE and "disowned" not in details


def note_changed(case: Case, ids: list[int]) -> None:
    """New posts wait for their job to index them. Others are indexed again at once, so facets follow a correction."""
    for batch in batches(ids, 2000):
        indexed = set(PostEntry.objects.filter(post__in=among(batch)).values_list("post", flat=True))
        waiting = set(Unindexed.objects.filter(post__in=among(batch)).values_list("post", flat=True))
        insert(Unindexed, ("post_id", "case_id"), [(pk, case.pk) for pk in sorted(set(batch) - indexed - waiting)])
        if indexed:
            index_posts(case, list(indexed))


def index_waiting(case: Case, ids: list[int]) -> None:
    if waiting := list(Unindexed.objects.filter(post__in=among(ids)).values_list("post", flat=True)):
        index_posts(case, waiting)


def index_posts(case: Case, ids: list[int]) -> None:
    chosen = among(ids)
    grounds = _grounds(case, chosen)
    posts = list(map(_Post._make, Post.objects.filter(pk__in=chosen).values_list(*_Post._fields)))
    words = {post.pk: index_text(_all_text(post)) for post in posts}
    # Other writers wait for the lock, so the entries are made first, and again only if their grounds have changed.
    rows, prices = _entries(case, posts, words, grounds)
    with transaction.atomic():
        case.lock()
        if (now := _grounds(case, chosen)) != grounds:
            posts = [post for post in posts if post.pk in now.offers]
            rows, prices = _entries(case, posts, words, now)
        stored = set(PostEntry.objects.filter(post__in=chosen).values_list(*_COLUMNS))
        PostEntry.objects.filter(pk__in=[row[0] for row in stored - rows]).delete()
        insert(PostEntry, _COLUMNS, sorted(rows - stored))
        PostPrice.objects.filter(post__in=chosen).delete()
        insert_rows(prices)
        index_names(
            case, {post.account for post in posts if post.account}, {post.thread: post.thread__title for post in posts}
        )
        Unindexed.objects.filter(post__in=chosen).delete()


def _grounds(case: Case, posts: RawSQL) -> _Grounds:
    return _Grounds(
        dict(Post.objects.filter(pk__in=posts).values_list("pk", "is_offer")),
        Span.objects.filter(post__in=posts).aggregate(Count("pk"), Max("pk")),
        Rates(case).table,
    )


def _entries(
    case: Case, posts: list[_Post], words: dict[int, str], grounds: _Grounds
) -> tuple[set[tuple[Any, ...]], list[PostPrice]]:
    marks, facts, prices = _from_spans(case, posts)
    for post in filter(grounds.offers.get, grounds.offers):
        marks[post].add(OFFER)
    return {_row(case, post, facts[post.pk], list(marks[post.pk]), words[post.pk]) for post in posts}, prices


def _all_text(post: _Post) -> str:
    targets = [link[2] for link in post.markup["links"]] if post.markup else []
    body = post.raw if post.cleaned is None else post.cleaned
    return "\n".join([post.thread__title if post.opens_thread else "", body, post.translation, *targets])


def _from_spans(case: Case, posts: list[_Post]) -> tuple[dict[int, set[str]], dict[int, set[Fact]], list[PostPrice]]:
    marks: defaultdict[int, set[str]] = defaultdict(set)
    facts: defaultdict[int, set[Fact]] = defaultdict(set)
    dates, rates, prices = {post.pk: post.date for post in posts}, Rates(case), []
    spans = Span.objects.filter(post__in=among(dates)).values_list(
        "post", "label", "value", "details", "region", "confidence"
    )
    for post, label, value, details, region, confidence in spans:
        # An identifier is found wherever it appears, and a site by any link to it.
        if kind := details.get("kind"):
            marks[post].add(identifier_mark(kind, value))
            if kind == "url" and (host := host_of(kind, value)):
                marks[post].add(identifier_mark("domain", host))
        if is_own(region, confidence, details):
            facts[post].update(facts_of(label, value, details))
            if label == "price" and (fields := price_fields(rates, value, details, dates[post])):
                prices.append(PostPrice(case_id=case.pk, post_id=post, **fields))
                marks[post].add(PRICED)
    return marks, facts, prices


def _row(case: Case, post: _Post, stated: set[Fact], marks: list[str], words: str) -> tuple[Any, ...]:
    date, length = post.date, len(post.raw if post.cleaned is None else post.cleaned)
    facts = [Fact("source", str(post.thread__source)), *(Fact("language", code) for code in post.languages.split())]
    facts += stated
    drawn = post.pk * 0x9E3779B97F4A7C15 >> 56 & 0xFF  # Fibonacci hashing spreads neighbouring ids evenly
    marks += [mark(*fact) for fact in facts] + [mark("sample", step) for step in SAMPLE_STEPS if not drawn % step]
    marks += [mark("case", case.pk), mark("account", post.account), mark("length", length.bit_length())]
    marks += [STATES] * bool(stated) + ([mark("weekday", date.isoweekday())] if date else [])
    second = date.hour * 3600 + date.minute * 60 + date.second if date else 0
    marks += [mark("hour", second // 3600)] * bool(second)  # midnight is how a day without a time is stored
    return (
        place_of(date.toordinal() if date else 0, post.pk),
        case.pk,
        post.pk,
        second,
        length,
        "\n".join(sorted(fact.line for fact in facts)),
        " ".join(sorted(marks)),
        words,
    )
