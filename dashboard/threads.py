"""Puts posts in their threads, and finds the one that opens each. Its author is the one who wrote the title."""

import re
from datetime import datetime
from functools import partial
from itertools import groupby
from typing import NamedTuple

from django.db import transaction
from django.db.models import F, OuterRef, Subquery

from dashboard.bulk import among, batches, insert_rows
from dashboard.models import Account, Case, Post, Thread, Upload
from dashboard.readers.records import PostRecord
from dashboard.rows import new_row
from extraction.text.duplicates import digest

_REPLY_TITLE = re.compile(r"(?:re|ответ):", re.IGNORECASE)


def thread_key(record: PostRecord) -> str:
    """A post that names no thread is one of its own."""
    if record.thread_id or record.thread_title:
        return digest(record.thread_id, "" if record.thread_id else record.thread_title)
    return digest(record.author, record.post_id or f"{record.date} {record.body}", "")


def find_threads(upload: Upload, source: int, records: list[PostRecord]) -> dict[str, int]:
    """The id of each record's thread, by key. Missing threads are created, and all are left to be settled."""
    # The first row with the best kind of title names the thread.
    ranked = sorted(records, key=lambda one: (_title_rank(one.thread_title), -one.member, -one.line))
    wanted = {thread_key(record): record for record in ranked}
    existing = Thread.objects.filter(source=source, key__in=among(wanted))
    known = set()
    for key, pk, title in existing.values_list("key", "pk", "title"):
        known.add(key)
        if wanted[key].thread_title != title and _title_rank(wanted[key].thread_title) >= max(1, _title_rank(title)):
            _offer_title(Thread.objects.get(pk=pk), upload, wanted[key].thread_title)
    existing.filter(settled=True).update(settled=False)
    thread = partial(new_row, Thread, case_id=upload.case_id, source_id=source)
    new = [(key, one) for key, one in reversed(wanted.items()) if key not in known]
    insert_rows([thread(key=key, external_id=one.thread_id, title=one.thread_title) for key, one in new])
    return dict(existing.values_list("key", "pk"))


def _offer_title(thread: Thread, upload: Upload, title: str) -> None:
    titles = thread.titles or {str(thread.posts.order_by("pk").values_list("upload", flat=True).first()): thread.title}
    if _title_rank(title) > _title_rank(titles.get(str(upload.pk), "")):
        _retitle(thread, titles | {str(upload.pk): title})


def withdraw_titles(upload: Upload, ids: set[int]) -> None:
    for thread in Thread.objects.filter(pk__in=ids, titles__isnull=False):
        if thread.titles and thread.titles.pop(str(upload.pk), None) is not None and thread.titles:
            _retitle(thread, thread.titles)


def _retitle(thread: Thread, titles: dict[str, str]) -> None:
    title = max((titles[upload] for upload in sorted(titles, key=int)), key=_title_rank)
    if title != thread.title:  # the opening post's spans index the title, and every post is judged by it
        thread.posts.update(depth=Post.Depth.UNREAD, stale=F("stale") + 1)
    Thread.objects.filter(pk=thread.pk).update(title=title, titles=titles)


def _title_rank(title: str) -> int:
    return 0 if not title else 1 if _REPLY_TITLE.match(title) else 2


class _Version(NamedTuple):
    pk: int
    thread: int
    identity: str
    external_id: str
    date: datetime | None
    opens_thread: bool
    said_to_open: bool | None
    depth: int


@transaction.atomic
def settle_threads(case: Case, ids: list[int]) -> None:
    case.lock()
    titles = dict(Thread.objects.filter(pk__in=among(ids)).values_list("pk", "title"))
    rows = Post.objects.filter(thread__in=among(ids)).order_by("thread", "pk").values_list(*_Version._fields)
    moved: list[_Version] = []
    for thread, group in groupby(map(_Version._make, rows), key=lambda version: version.thread):
        versions = list(group)
        opening = _opening(titles[thread], versions)
        moved += [version for version in versions if version.opens_thread != (version.identity == opening)]
    # A post is judged differently when it opens a thread, so one whose place has changed is read again.
    for opens in (True, False):
        for batch in batches((version.pk for version in moved if version.opens_thread != opens), 10_000):
            Post.objects.filter(pk__in=among(batch)).update(opens_thread=opens, depth=Post.Depth.UNREAD)
    changed = {version.thread for version in moved if version.depth != Post.Depth.UNREAD}
    Account.objects.filter(posts__thread__in=changed).update(needs_decision=True)
    starter = Post.objects.filter(thread=OuterRef("pk"), opens_thread=True).values("account")[:1]
    Thread.objects.filter(pk__in=among(ids)).update(starter=Subquery(starter), settled=True)


def _opening(title: str, versions: list[_Version]) -> str | None:
    """The identity of the opening post, or None when the export does not hold it."""
    versions = [one for one in versions if one.said_to_open] or versions
    dated, numbered = all(one.date for one in versions), all(one.external_id.isdecimal() for one in versions)
    first = min(versions, key=lambda one: (one.date if dated else 0, int(one.external_id) if numbered else 0))
    return None if first.said_to_open is False or _REPLY_TITLE.match(title) else first.identity
