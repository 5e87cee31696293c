"""From spans to their rows."""

from collections.abc import Iterable
from functools import partial

from dashboard.bulk import among, batches, insert_rows, update_rows
from dashboard.marks import marked_posts
from dashboard.models import Case, Identifier, Post
from dashboard.models import Span as StoredSpan
from dashboard.readings import Found
from dashboard.rows import new_row
from dashboard.search.entries import note_changed
from dashboard.search.facts import identifier_key
from extraction.spans import Span
from extraction.text.readable import region_at


def replace_spans(case: Case, posts: list[Post], found: dict[int, Found]) -> None:
    """Stores what was found, as people have corrected it. Call it with the case locked."""
    marked = marked_posts(case, posts)
    tagged = [
        (post, _parts(post, marked[post.pk].over(post, found[post.pk]) if post.pk in marked else found[post.pk]))
        for post in posts
    ]
    old = StoredSpan.objects.filter(post__in=among(post.pk for post in posts))
    once_named = set(old.exclude(identifier=None).values_list("identifier", flat=True))
    old.delete()
    identifiers = _identifiers(case, [span for _, parts in tagged for _, span in parts if "kind" in span.details])
    rows = [
        new_row(
            StoredSpan,
            post_id=post.pk,
            part=part,
            region="" if part == StoredSpan.Part.TITLE else region_at(post.regions, span.start),
            start=span.start,
            end=span.end,
            label=span.label,
            value=span.value,
            details=span.details,
            confidence=span.confidence,
            tagger=span.tagger,
            model_id=post.model_id,
            identifier_id=identifiers[_key(span)] if "kind" in span.details else None,
        )
        for post, parts in tagged
        for part, span in parts
    ]
    insert_rows(rows)
    _note_doubts(tagged)
    note_changed(case, [post.pk for post in posts])
    for ids in batches(once_named.difference(identifiers.values()), 10_000):
        Identifier.objects.filter(pk__in=ids, spans=None).delete()


def _note_doubts(tagged: list[tuple[Post, list[tuple[str, Span]]]]) -> None:
    in_full = [(post, parts) for post, parts in tagged if post.depth == Post.Depth.FULL]
    for post, parts in in_full:
        post.doubt = sum(1 - span.confidence for part, span in parts if part == StoredSpan.Part.BODY)
    update_rows([post for post, _ in in_full], ["doubt"])


def _parts(post: Post, found: Found) -> list[tuple[str, Span]]:
    shown = found if post.opens_thread else (found.body, found.link)
    return [(part, span) for part, spans in zip(Found._fields, shown, strict=False) for span in spans]


def _key(span: Span) -> str:
    return identifier_key(span.details["kind"], span.value)


def _identifiers(case: Case, spans: list[Span]) -> dict[str, int]:
    jabber = {_key(span): span for span in spans if span.details["kind"] == "jabber"}
    wanted = {_key(span): span for span in spans} | jabber
    known = _ids_of(case, wanted)
    for keys in batches(jabber.keys() & known.keys(), 10_000):
        Identifier.objects.filter(case=case, key__in=among(keys), kind="email").update(kind="jabber")
    new = {key: span for key, span in wanted.items() if key not in known}
    identifier = partial(new_row, Identifier, case_id=case.pk)
    insert_rows(
        [
            identifier(key=key, kind=span.details["kind"], value=span.value, valid=span.details.get("valid", True))
            for key, span in new.items()
        ]
    )
    return known | _ids_of(case, new)


def _ids_of(case: Case, keys: Iterable[str]) -> dict[str, int]:
    found = (Identifier.objects.filter(case=case, key__in=among(batch)) for batch in batches(keys, 10_000))
    return {key: pk for batch in found for key, pk in batch.values_list("key", "pk")}
