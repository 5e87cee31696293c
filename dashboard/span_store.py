"""Between the extractor's spans and their rows."""

from django.db.models import Min

from dashboard.bulk import batches, insert_rows
from dashboard.models import Case, Identifier, ModelVersion, Post
from dashboard.models import Span as StoredSpan
from extraction.extractor import AUTHOR_TAGGER
from extraction.spans import Span
from extraction.text.duplicates import digest
from extraction.text.readable import region_at


def replace_spans(case: Case, model: ModelVersion, tagged: list[tuple[Post, list[tuple[str, Span]]]]) -> None:
    """Each post comes with its spans, and each span with the part that it lies in. Call it with the case locked."""
    StoredSpan.objects.filter(post__in=[post.pk for post, _ in tagged if post.model_id]).delete()
    identifiers = _identifiers(case, [span for _, parts in tagged for _, span in parts if "kind" in span.details])
    rows = [
        StoredSpan(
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
            model_id=model.pk,
            identifier_id=identifiers[_key(span)] if "kind" in span.details else None,
        )
        for post, parts in tagged
        for part, span in parts
    ]
    insert_rows(rows)


def stored_body_spans(posts: list[Post], model: ModelVersion) -> dict[str, list[Span]]:
    """The spans, by text, that this model has already found in exact duplicates of these posts within their case."""
    if not posts:
        return {}
    same = Post.objects.filter(digest__in={post.digest for post in posts}, model=model)
    firsts = same.values("digest", "case", "depth").annotate(first=Min("pk"))
    twins = Post.objects.in_bulk(
        [row["first"] for row in firsts if (row["case"], row["depth"]) == (posts[0].case_id, Post.Depth.FULL)]
    )
    found: dict[int, list[Span]] = {pk: [] for pk in twins}
    rows = StoredSpan.objects.filter(post__in=twins, part=StoredSpan.Part.BODY).exclude(tagger=AUTHOR_TAGGER)
    for row in rows.order_by("start"):
        found[row.post_id].append(
            Span(row.start, row.end, row.label, row.confidence, row.tagger, row.value, row.details)
        )
    return {twins[pk].text: spans for pk, spans in found.items()}


def _key(span: Span) -> str:
    """An address with no channel word beside it is taken for e-mail, yet it is the same address as the Jabber one."""
    return digest("email" if span.details["kind"] == "jabber" else span.details["kind"], span.value)


def _identifiers(case: Case, spans: list[Span]) -> dict[str, int]:
    jabber = {_key(span): span for span in spans if span.details["kind"] == "jabber"}
    wanted = {_key(span): span for span in spans} | jabber
    known: dict[str, int] = {}
    for keys in batches(wanted, 10_000):
        known |= Identifier.objects.filter(case=case, key__in=keys).values_list("key", "pk")
    for keys in batches(jabber.keys() & known.keys(), 10_000):
        Identifier.objects.filter(case=case, key__in=keys, kind="email").update(kind="jabber")
    created = Identifier.objects.bulk_create(
        Identifier(
            case_id=case.pk, key=key, kind=span.details["kind"], value=span.value, valid=span.details.get("valid", True)
        )
        for key, span in wanted.items()
        if key not in known
    )
    return known | {identifier.key: identifier.pk for identifier in created}
