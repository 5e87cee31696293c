"""Stores an upload's rows as threads, accounts and posts."""

from collections.abc import Iterator
from datetime import datetime
from itertools import islice

from django.db import transaction

from dashboard.bulk import insert_rows
from dashboard.models import Account, Job, Post, Rejection, Upload
from dashboard.readers.export import Export
from dashboard.readers.records import PostRecord, Rejected
from dashboard.threads import find_threads, note_textless, thread_key
from extraction.text.duplicates import digest
from extraction.text.language import post_languages
from extraction.text.markup import clean
from extraction.text.readable import blank_regions

# Short writes, so that nobody else waits long for SQLite.
_BATCH_ROWS = 1000
_BATCH_CHARACTERS = 2_000_000
# Many people post under these. As one account they would pool their contacts.
_NOBODY = {
    "",
    "guest",
    "гость",
    "unregistered",
    "anonymous",
    "аноним",
    "[deleted]",
    "deleted",
    "null",
    "none",
    "nan",
    "\\n",
    "n/a",
    "-",
}


def import_rows(upload: Upload) -> None:
    """Goes on from the last batch stored. A batch and its count are committed together, so none is stored twice."""
    export = Export(upload.path, upload.encoding, upload.date_order, upload.rows)
    for batch in _batches(islice(export.records(), upload.rows_read, None)):
        records = [record for record in batch if isinstance(record, PostRecord)]
        posts = [_post(upload, record) for record in records]
        with transaction.atomic():
            upload.case.lock()
            if not Upload.objects.filter(
                pk=upload.pk, rows_read=upload.rows_read, job__state=Job.State.ACTIVE
            ).exists():
                raise Interrupted
            _store(upload, list(zip(records, posts, strict=True)))
            _reject(upload, [row for row in batch if isinstance(row, Rejected)])
            upload.rows_read += len(batch)
            upload.save()


class Interrupted(Exception):
    """The job was cancelled, or another worker took this one for dead and is reading the same file."""


def _batches(records: Iterator[PostRecord | Rejected]) -> Iterator[list[PostRecord | Rejected]]:
    batch: list[PostRecord | Rejected] = []
    characters = 0
    for record in records:
        batch.append(record)
        characters += len(record.body) if isinstance(record, PostRecord) else 0
        if len(batch) == _BATCH_ROWS or characters > _BATCH_CHARACTERS:
            yield batch
            batch, characters = [], 0
    if batch:
        yield batch


def _post(upload: Upload, record: PostRecord) -> Post:
    readable = clean(record.body)
    # Line endings change with the program that saved the file, which is no edit.
    body = digest(record.body.replace("\r\n", "\n").strip())
    # Some forums number posts within each thread, and one number under two names is not one person's edit.
    identity = digest(
        str(upload.source_id),
        record.thread_id or record.thread_title,
        record.author,
        record.post_id or f"{record.date} {body}",
    )
    return Post(
        case_id=upload.case_id,
        upload_id=upload.pk,
        line=record.line,
        external_id=record.post_id,
        identity=identity,
        date=record.date,
        raw=record.body,
        digest=body,
        cleaned=None if readable.text == record.body else readable.text,
        markup={"regions": readable.regions, "links": readable.links} if readable.regions or readable.links else None,
        languages=" ".join(post_languages(blank_regions(readable.text, readable.regions))),
    )


def _store(upload: Upload, rows: list[tuple[PostRecord, Post]]) -> None:
    stored = set(
        Post.objects.filter(identity__in=[post.identity for _, post in rows]).values_list("identity", "digest")
    )
    identities = {identity for identity, _ in stored}
    moved = _moved_posts(upload, [post for _, post in rows])
    latest: dict[str, Post] = {}
    new = []
    for record, post in rows:
        if (post.identity, post.digest) in stored or (post.external_id, post.date, post.digest) in moved:
            upload.duplicates += 1
            continue
        if post.identity in latest:
            latest[post.identity].superseded = True
        if post.identity in identities or post.identity in latest:
            upload.edited += 1
        else:
            upload.imported += 1
        upload.undated += record.date is None
        upload.anonymous += record.author.lower() in _NOBODY
        stored.add((post.identity, post.digest))
        latest[post.identity] = post
        new.append((record, post))
    threads = find_threads(upload, [record for record, _ in new])
    accounts = _accounts(upload, {record.author for record, _ in new if record.author.lower() not in _NOBODY})
    for record, post in new:
        post.thread_id, post.account_id = threads[thread_key(record)], accounts.get(record.author)
    Post.objects.filter(identity__in=identities & latest.keys()).update(superseded=True)
    insert_rows([post for _, post in new])


def _moved_posts(upload: Upload, posts: list[Post]) -> set[tuple[str, datetime | None, str]]:
    """A post with the same id, date and text is the same post, though its thread or author has been renamed."""
    same = Post.objects.filter(
        digest__in={post.digest for post in posts}, external_id__in={post.external_id for post in posts} - {""}
    )
    rows = same.exclude(upload=upload).exclude(date=None).values_list("upload__source", "external_id", "date", "digest")
    return {(external_id, date, body) for source, external_id, date, body in rows if source == upload.source_id}


def _reject(upload: Upload, rows: list[Rejected]) -> None:
    insert_rows([Rejection(upload=upload, line=row.line, reason=row.reason, excerpt=row.excerpt) for row in rows])
    upload.rejected += len(rows)
    note_textless(upload, [row.textless for row in rows if row.textless])


def _accounts(upload: Upload, names: set[str]) -> dict[str, int]:
    known = dict(Account.objects.filter(source=upload.source_id, name__in=names).values_list("name", "pk"))
    created = Account.objects.bulk_create(
        Account(case_id=upload.case_id, source_id=upload.source_id, name=name) for name in sorted(names - known.keys())
    )
    return known | {account.name: account.pk for account in created}
