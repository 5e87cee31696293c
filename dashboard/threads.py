"""Puts posts in their threads, and finds the one that opens each. Its author is the one who wrote the title."""

import re
from datetime import datetime
from itertools import groupby
from typing import NamedTuple

from django.db import transaction
from django.db.models import OuterRef, Subquery

from dashboard.bulk import batches
from dashboard.models import Account, Case, Post, Thread, Upload
from dashboard.readers.records import PostRecord
from extraction.text.duplicates import digest

_REPLY_TITLE = re.compile(r"(?:re|ответ):", re.IGNORECASE)


def thread_key(record: PostRecord) -> str:
    """A post that names no thread is one of its own."""
    if record.thread_id or record.thread_title:
        return digest(record.thread_id, "" if record.thread_id else record.thread_title)
    return digest(record.author, record.post_id or f"{record.date} {record.body}", "")


def find_threads(upload: Upload, records: list[PostRecord]) -> dict[str, int]:
    """The id of each record's thread, by key. Missing threads are created, and all are left to be settled."""
    # The first row with the best kind of title names the thread.
    wanted = {
        thread_key(record): record
        for record in sorted(records, key=lambda one: (_title_rank(one.thread_title), -one.line))
    }
    existing = Thread.objects.filter(source=upload.source_id, key__in=wanted)
    known = dict(existing.values_list("key", "pk"))
    existing.filter(settled=True).update(settled=False)
    for key, title in existing.values_list("key", "title"):
        if _title_rank(wanted[key].thread_title) > _title_rank(title):
            Thread.objects.filter(pk=known[key]).update(title=wanted[key].thread_title)
    created = Thread.objects.bulk_create(
        Thread(
            case_id=upload.case_id,
            source_id=upload.source_id,
            key=key,
            external_id=record.thread_id,
            title=record.thread_title,
        )
        for key, record in reversed(wanted.items())
        if key not in known
    )
    return known | {thread.key: thread.pk for thread in created}


def _title_rank(title: str) -> int:
    return 0 if not title else 1 if _REPLY_TITLE.match(title) else 2


def note_textless(upload: Upload, records: list[PostRecord]) -> None:
    """When an advert was only an image, the first reply must not be taken for the author of its title."""
    records = [record for record in records if record.date and (record.thread_id or record.thread_title)]
    threads = find_threads(upload, records)
    for record in records:
        later = Thread.objects.filter(pk=threads[thread_key(record)]).exclude(first_textless_at__lte=record.date)
        later.update(first_textless_at=record.date)


class _Version(NamedTuple):
    pk: int
    thread: int
    identity: str
    external_id: str
    date: datetime | None
    opens_thread: bool
    depth: int


@transaction.atomic
def settle_threads(case: Case, ids: list[int]) -> None:
    case.lock()
    threads = Thread.objects.in_bulk(ids)
    rows = Post.objects.filter(thread__in=ids).order_by("thread", "pk").values_list(*_Version._fields)
    moved: list[_Version] = []
    for thread, group in groupby(map(_Version._make, rows), key=lambda version: version.thread):
        versions = list(group)
        opening = _opening(threads[thread], versions)
        moved += [version for version in versions if version.opens_thread != (version.identity == opening)]
    # A post is judged differently when it opens a thread, so one whose place has changed is read again.
    for opens in (True, False):
        for batch in batches((version.pk for version in moved if version.opens_thread != opens), 10_000):
            Post.objects.filter(pk__in=batch).update(opens_thread=opens, depth=Post.Depth.UNREAD)
    changed = {version.thread for version in moved if version.depth != Post.Depth.UNREAD}
    Account.objects.filter(posts__thread__in=changed).update(needs_decision=True)
    starter = Post.objects.filter(thread=OuterRef("pk"), opens_thread=True).values("account")[:1]
    Thread.objects.filter(pk__in=ids).update(starter=Subquery(starter), settled=True)


def _opening(thread: Thread, versions: list[_Version]) -> str | None:
    """The identity of the opening post, or None when the export does not hold it."""
    dated, numbered = all(one.date for one in versions), all(one.external_id.isdecimal() for one in versions)
    first = min(versions, key=lambda one: (one.date if dated else 0, int(one.external_id) if numbered else 0))
    preceded = first.date and thread.first_textless_at and thread.first_textless_at < first.date
    return None if preceded or _REPLY_TITLE.match(thread.title) else first.identity
