"""The first stage of an upload's job: its rows, batch by batch."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice

from django.db import transaction

from dashboard.bulk import insert_rows
from dashboard.errors import Interrupted
from dashboard.importing.accepting import members_of, read_through, spool_again
from dashboard.importing.choices import source_name_of
from dashboard.importing.storing import Pair, new_post, store_posts
from dashboard.importing.undoing import remove_posts
from dashboard.models import Job, Rejection, Source, Upload
from dashboard.readers.export import read_records
from dashboard.readers.records import PostRecord, Rejected
from extraction.decoding import storable

# Short writes, so that nobody else waits long for SQLite.
_BATCH_ROWS = 1000
_BATCH_CHARACTERS = 2_000_000


def import_rows(upload: Upload) -> None:
    """Goes on from the last batch stored. A batch and its count are committed together, so none is stored twice."""
    if upload.undone_by_id:
        return remove_posts(upload)
    if not upload.sha256:
        read_through(upload)
    if upload.rows_read < upload.rows:
        if not upload.spool.exists():
            spool_again(upload)
        for batch in _batches(islice(read_records(upload.spool, members_of(upload)), upload.rows_read, None)):
            _store(upload, batch)
    upload.spool.unlink(missing_ok=True)


def _store(upload: Upload, batch: list[PostRecord | Rejected]) -> None:
    by_site: defaultdict[str, list[Pair]] = defaultdict(list)
    for record in batch:
        if isinstance(record, PostRecord):
            by_site[upload.choices.get("source") or record.source].append((record, new_post(upload, record)))
    rejections = [
        Rejection(upload=upload, **row._asdict() | {"reason": storable(row.reason)})
        for row in batch
        if isinstance(row, Rejected)
    ]
    with transaction.atomic():
        upload.case.lock()
        unmoved = Upload.objects.filter(pk=upload.pk, rows_read=upload.rows_read, undone_by=None)
        # Undoing another upload may have turned some of this one's duplicates into its own posts.
        if not (counts := unmoved.filter(job__state=Job.State.ACTIVE).values_list("imported", "duplicates").first()):
            raise Interrupted
        upload.imported, upload.duplicates = counts
        for site, rows in by_site.items():
            source, _ = Source.objects.get_or_create(case=upload.case, name=source_name_of(site))
            upload.source_names = list(dict.fromkeys([*upload.source_names, source.name]))
            store_posts(upload, source.pk, rows)
        insert_rows(rejections)
        upload.rejected += len(rejections)
        upload.rows_read += len(batch)
        upload.save()


def _batches(records: Iterator[PostRecord | Rejected]) -> Iterator[list[PostRecord | Rejected]]:
    batch: list[PostRecord | Rejected] = []
    characters = 0
    for record in records:
        batch.append(record)
        characters += len(record.body if isinstance(record, PostRecord) else record.excerpt)
        if len(batch) == _BATCH_ROWS or characters > _BATCH_CHARACTERS:
            yield batch
            batch, characters = [], 0
    if batch:
        yield batch
