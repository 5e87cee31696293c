"""What the machine makes of stored posts: a model's spans, with the case's own terms laid over them."""

from collections import defaultdict
from dataclasses import replace
from operator import attrgetter
from typing import NamedTuple

from django.db import transaction

from dashboard.bulk import among, batches, insert_rows
from dashboard.lexicon.terms import CaseTerms
from dashboard.models import Case, ModelVersion, Post, Reading
from dashboard.rows import new_row
from dashboard.versions.serving import extractor_of
from extraction.extractor import link_span, read_identifiers, with_author_name
from extraction.spans import Span
from extraction.text.duplicates import digest

_FULL = Post.Depth.FULL
_as_row = attrgetter(*Span.__slots__)


class Found(NamedTuple):
    """The fields are named as the parts of a post are. `title` is read for any post, and shown on the opening one."""

    body: list[Span]
    link: list[Span]
    title: list[Span]


def find_spans(case: Case, posts: list[Post], terms: CaseTerms) -> dict[int, Found]:
    """Each post is read by its own `model`, to its own `depth`."""
    texts: defaultdict[int, set[str]] = defaultdict(set)
    for post in posts:
        if post.depth == _FULL and post.model_id:
            texts[post.model_id] |= {post.text, post.thread.title}
    read = {model.pk: _read(case, model, texts[model.pk]) for model in ModelVersion.objects.filter(pk__in=texts)}
    found = {}
    for post in posts:
        text, title = post.text, post.thread.title
        if post.depth == _FULL and post.model_id:
            body = with_author_name(text, read[post.model_id][text], post.account.name if post.account else "")
            heading = read[post.model_id][title]
        else:
            body, heading = read_identifiers(text), read_identifiers(title) if post.opens_thread else []
        links = [
            replace(span, details=span.details | {"link": number})
            for number, link in enumerate(post.links)
            if (span := link_span(text, link))
        ]
        found[post.pk] = Found(terms.over(text, body), links, terms.over(title, heading))
    return found


def _read(case: Case, model: ModelVersion, texts: set[str]) -> dict[str, list[Span]]:
    """Each text is tagged once, however often it was posted."""
    by_digest, known = {digest(text): text for text in texts}, {}
    stored = Reading.objects.filter(case=case, model=model)
    for keys in batches(by_digest, 5000):
        for key, rows in stored.filter(digest__in=among(keys)).values_list("digest", "spans"):
            known[by_digest[key]] = [Span(*row) for row in rows]
    if new := {key: text for key, text in by_digest.items() if text not in known}:
        known |= dict(zip(new.values(), extractor_of(model).read(list(new.values())), strict=True))
        with transaction.atomic():
            case.lock()
            meanwhile = set(stored.filter(digest__in=among(new)).values_list("digest", flat=True))
            insert_rows(
                [
                    new_row(Reading, case_id=case.pk, model_id=model.pk, digest=key, spans=[*map(_as_row, known[text])])
                    for key, text in new.items()
                    if key not in meanwhile
                ]
            )
    return known
