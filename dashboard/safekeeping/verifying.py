"""Looks for evidence that has changed or gone. No finding quotes a post."""

from collections.abc import Callable, Iterator
from functools import lru_cache

from django.db import connection
from django.db.models import F, Q
from django.db.models.functions import Coalesce, Length

from dashboard import audit, chain
from dashboard.marks import place_in_readable
from dashboard.models import Case, Correction, Post, Span
from dashboard.readers.containers import sha256_of
from dashboard.safekeeping.files import audit_logs, kept_models, kept_uploads
from extraction.errors import InputError
from extraction.paths import SHIPPED_MODEL
from extraction.taggers.store import model_version, verify_model
from extraction.text.duplicates import body_digest
from extraction.text.markup import clean

_BATCH_ROWS = 200


def _database() -> Iterator[str]:
    """PostgreSQL checks references as they are written, and has tools of its own for its pages."""
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            yield from (f"SQLite: {said}" for (said,) in cursor.execute("PRAGMA quick_check") if said != "ok")
            for table, row, parent, _ in cursor.execute("PRAGMA foreign_key_check"):
                yield f"Row {row} of {table} refers to a row of {parent} that is missing."


def _uploads() -> Iterator[str]:
    for upload in list(kept_uploads()):
        try:
            fault = "" if sha256_of(upload.path) == upload.sha256 else "has changed"
        except OSError as error:
            fault = "is missing" if isinstance(error, FileNotFoundError) else "cannot be read"
        if fault and kept_uploads().filter(pk=upload.pk).exists():  # it may have been undone meanwhile
            yield f"Case {upload.case_id}, upload {upload.pk} ({upload.name!r}): {upload.path} {fault}."


def _models() -> Iterator[str]:
    versions = {SHIPPED_MODEL: "", **{model.folder: model.version for model in kept_models()}}
    for folder, version in versions.items():
        try:
            verify_model(folder)
        except InputError as error:
            yield str(error) if folder.exists() else f"Model {version} is missing from {folder}."
        else:
            if version not in ("", model_version(folder)):
                yield f"The model in {folder} is not version {version}: its manifest has changed."


def _posts() -> Iterator[str]:
    for pk, case, raw, stored in Post.objects.values_list("pk", "case", "raw", "digest").iterator(_BATCH_ROWS):
        if body_digest(raw) != stored:
            yield f"Case {case}, post {pk}: its text has changed since it was imported."


def _spans() -> Iterator[str]:
    spans = Span.objects.alias(text=Length(Coalesce("post__cleaned", "post__raw")), title=Length("post__thread__title"))
    # A link may have no words. A post that waits to be read again may have a new title already.
    empty = Q(start__gt=F("end")) | (Q(start=F("end")) & ~Q(part=Span.Part.LINK))
    past_text = ~Q(part=Span.Part.TITLE) & Q(end__gt=F("text"))
    past_title = Q(part=Span.Part.TITLE, end__gt=F("title"), post__stale=0, post__depth__gt=Post.Depth.UNREAD)
    outside = spans.filter(empty | past_text | past_title).values_list("pk", "post", "post__case", "start", "end")
    for pk, post, case, start, end in outside.iterator():
        yield f"Case {case}, post {post}: span {pk}, from {start} to {end}, does not lie within its text."


def _corrections() -> Iterator[str]:
    readable = lru_cache(maxsize=1)(clean)
    for row in Correction.objects.filter(completes=False).select_related("post__thread").iterator(_BATCH_ROWS):
        thread = row.post.thread
        if row.part == Span.Part.TITLE:
            # Later uploads may retitle a thread, and undoing one takes its title away.
            stands = thread.titles is not None or thread.title[row.start : row.end] == row.words
        elif row.part == Span.Part.LINK:
            stands = any(link.target == row.words for link in row.post.links)
        else:
            stands = bool(place_in_readable(readable(row.post.raw), row))
        if not stands:
            yield f"Case {row.post.case_id}, post {row.post_id}: correction {row.pk} no longer lies on its words."


def _audit_chains() -> Iterator[str]:
    for case in [None, *Case.objects.values_list("pk", flat=True)]:
        if not next(chain.newest_first(log := audit.log_of(case)), None):
            yield f"The audit log {log} is missing or empty."
    for log in audit_logs():
        if line := chain.first_break(log):
            yield f"The audit log {log} has been altered at line {line:,}."


CHECKS: dict[str, Callable[[], Iterator[str]]] = {
    "database": _database,
    "uploads": _uploads,
    "models": _models,
    "posts": _posts,
    "spans": _spans,
    "corrections": _corrections,
    "audit logs": _audit_chains,
}


def chain_heads() -> Iterator[str]:
    """Noted elsewhere, these show later whether a log's end has been cut off or the whole of it written anew."""
    for log in audit_logs():
        if line := chain.parsed(next(chain.newest_first(log), b"")):
            yield f"{log.name} ends at entry {line['entry']['number']} with the hash {line['hash']}"
