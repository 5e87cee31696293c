"""Runs the extractor over stored posts: the cheap pass over all, the full ensemble over those that matter."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from django.db import transaction

from dashboard.bulk import update_rows
from dashboard.models import Account, Case, ModelVersion, Post
from dashboard.models import Span as StoredSpan
from dashboard.span_store import replace_spans, stored_body_spans
from extraction.extractor import Extractor, link_span, load_extractor, read_identifiers, with_author_name
from extraction.sellers.relevance import LEAST_RELEVANCE, relevance
from extraction.sellers.roles import Speech, judge_role
from extraction.spans import Span
from extraction.text.readable import blank_regions, region_at

Part = StoredSpan.Part


class _Reading(NamedTuple):
    body: list[Span]
    title: list[Span]


def tag_posts(case: Case, ids: list[int]) -> None:
    """The first reading of new posts."""
    posts = _load(ids, Post.Depth.UNREAD)
    relevant = [
        post
        for post in posts
        if relevance(post.thread.title, blank_regions(post.text, post.regions)) >= LEAST_RELEVANCE
    ]
    readings = _read_in_full(relevant)
    for post in relevant:
        post.role, post.seller_score = judge_role(_speech(post, readings[post.pk]))
    for post in posts:
        if post.pk not in readings:
            post.role, post.seller_score, post.depth = "", 0.0, Post.Depth.IDENTIFIERS
            readings[post.pk] = _Reading(
                read_identifiers(post.text), read_identifiers(post.thread.title) if post.opens_thread else []
            )
    _save(case, posts, readings, Post.Depth.UNREAD)


def deepen_posts(case: Case, ids: list[int]) -> None:
    """The full reading of a provider's posts that the cheap pass turned away."""
    posts = _load(ids, Post.Depth.IDENTIFIERS)
    _save(case, posts, _read_in_full(posts), Post.Depth.IDENTIFIERS)


def _load(ids: list[int], depth: Post.Depth) -> list[Post]:
    return list(Post.objects.filter(pk__in=ids, depth=depth).select_related("thread", "account").order_by("pk"))


def _model(extractor: Extractor) -> ModelVersion:
    return ModelVersion.objects.get_or_create(version=extractor.version)[0]


def _read_in_full(posts: list[Post]) -> dict[int, _Reading]:
    """Each text is tagged once, however often it was posted."""
    extractor = load_extractor()
    known = stored_body_spans(posts, _model(extractor))
    texts = list({text for post in posts for text in (post.text, post.thread.title)} - known.keys())
    known |= zip(texts, extractor.read(texts), strict=True)
    for post in posts:
        post.depth = Post.Depth.FULL
    return {post.pk: _Reading(known[post.text], known[post.thread.title]) for post in posts}


def _speech(post: Post, reading: _Reading) -> Speech:
    spans = [span for span in reading.body if not region_at(post.regions, span.start)]
    return Speech(blank_regions(post.text, post.regions), spans, post.thread.title, reading.title, post.opens_thread)


def _parts(post: Post, reading: _Reading) -> Iterable[tuple[str, Span]]:
    body = reading.body
    if post.account and post.depth == Post.Depth.FULL:
        body = with_author_name(post.text, body, post.account.name)
    yield from ((Part.BODY, span) for span in body)
    for number, link in enumerate(post.links):
        if span := link_span(post.text, link):
            yield Part.LINK, replace(span, details=span.details | {"link": number})
    if post.opens_thread:
        yield from ((Part.TITLE, span) for span in reading.title)


def _save(case: Case, posts: list[Post], readings: dict[int, _Reading], depth_before: Post.Depth) -> None:
    model = _model(load_extractor())
    parts = {post.pk: list(_parts(post, readings[post.pk])) for post in posts}
    with transaction.atomic():
        case.lock()
        # Another run may have stored some of them meanwhile, or found that one does not open its thread after all.
        owed = set(Post.objects.filter(pk__in=parts, depth=depth_before).values_list("pk", "opens_thread"))
        posts = [post for post in posts if (post.pk, post.opens_thread) in owed]
        replace_spans(case, model, [(post, parts[post.pk]) for post in posts])
        for post in posts:
            post.model = model
        update_rows(posts, ["depth", "model", "role", "seller_score"])
        owing = "needs_decision" if depth_before == Post.Depth.UNREAD else "needs_profile"
        Account.objects.filter(pk__in={post.account_id for post in posts if post.account_id}).update(**{owing: True})
