"""The words behind a claim, with all that someone else needs to find them again."""

import re
from collections.abc import Collection, Iterable
from typing import NamedTuple

from dashboard.bulk import batches
from dashboard.claims import Claim
from dashboard.correcting.history import who_and_when
from dashboard.marks import marked_posts, text_of
from dashboard.models import Case, Post, Span
from extraction.amending import PERSON

_CONTEXT = 120
_BREAK = re.compile(r"\n|(?<=\w\w\w[.!]) +(?=[A-ZА-ЯЁ])")
_HEADING_REACH = 600
_A_QUERY = 5000


class Quote(NamedTuple):
    span: Span
    before: str
    words: str
    after: str
    # Who marked or confirmed the words, and when. Empty when only the model did.
    confirmed_by: str

    @property
    def post(self) -> Post:
        return self.span.post

    @property
    def text(self) -> str:
        return self.before + self.words + self.after

    @property
    def citation(self) -> str:
        post = self.post
        day = f"{post.date:%Y-%m-%d}" if post.date else "undated"
        return f"post {post.citation} on {post.thread.source.name}, {day}"


def quote_claims(case: Case, claims: Iterable[Claim]) -> dict[int, Quote]:
    """A quote for each claim, under the id of its first span: the words that a person confirmed, else the last."""
    claims = list(claims)
    by_people: set[int] = set()
    for ids in batches((pk for claim in claims if claim["confirmed"] for pk in claim["spans"]), _A_QUERY):
        by_people.update(Span.objects.filter(pk__in=ids, tagger=PERSON).values_list("pk", flat=True))
    chosen = {
        claim["spans"][0]: min(by_people.intersection(claim["spans"]), default=claim["spans"][-1]) for claim in claims
    }
    quotes = quote_spans(case, chosen.values())
    return {first: quotes[pk] for first, pk in chosen.items() if pk in quotes}


def quote_spans(case: Case, ids: Collection[int]) -> dict[int, Quote]:
    spans = Span.objects.select_related("model").in_bulk(ids)
    posts = Post.objects.select_related("thread__source", "account", "upload").in_bulk(
        {span.post_id for span in spans.values()}
    )
    corrected = {span.post_id for span in spans.values() if span.tagger == PERSON}
    marked = marked_posts(case, [posts[pk] for pk in corrected]) if corrected else {}
    quotes = {}
    for pk, span in spans.items():
        span.post = posts[span.post_id]
        link = span.details.get("link")
        place = (span.part, span.start, span.end) if link is None else (span.part, link, link + 1)
        edit = marked[span.post_id].edits.get(place) if span.post_id in marked else None
        confirmed_by = "" if span.tagger != PERSON else who_and_when(edit) if edit else "a person"
        quotes[pk] = _quote(span, confirmed_by)
    return quotes


def _quote(span: Span, confirmed_by: str) -> Quote:
    text = text_of(span.post, span.part)
    reach = max(0, span.start - _CONTEXT)
    *earlier, before = _BREAK.split(text[reach : span.start])
    if reach and not earlier:
        before = "…" + before.partition(" ")[2]
    after, *later = _BREAK.split(text[span.end : span.end + _CONTEXT])
    if span.end + _CONTEXT < len(text) and not later:
        after = after.rpartition(" ")[0] + "…"
    if "stance" in span.details and ":" not in before:
        before = _heading(text, span.start) + before
    if span.part == Span.Part.LINK:
        after = f" [links to {span.post.links[span.details['link']].target}]{after}"
    return Quote(span, before.lstrip(), text[span.start : span.end], after.rstrip(), confirmed_by)


def _heading(text: str, start: int) -> str:
    """An item of a list does not show whether it is allowed or forbidden. The list's heading does."""
    lines = text[max(0, start - _HEADING_REACH) : start].split("\n")[:-1]
    for line in reversed(lines):
        if ":" in line:
            return f"{line.strip()} … " if line.rstrip(" *").endswith(":") else ""
    return ""
