"""Finds the post that opens each thread. Its author is the one who wrote the title."""

import re
from itertools import groupby

from django.db import transaction
from django.db.models import OuterRef, Subquery

from dashboard.models import Account, Case, Post, Thread

_REPLY_TITLE = re.compile(r"(?:re|ответ):", re.IGNORECASE)


@transaction.atomic
def settle_threads(case: Case, ids: list[int]) -> None:
    case.lock()
    posts = Post.objects.filter(thread__in=ids)
    rows = posts.order_by("thread", "pk").values_list(
        "pk", "thread", "identity", "date", "opens_thread", "depth", "thread__title", named=True
    )
    opening: list[int] = []
    unseated: list[int] = []
    reread_threads = set()
    for thread, group in groupby(rows, key=lambda row: row.thread):
        versions = list(group)
        first = min(versions, key=lambda row: row.date or 0) if all(row.date for row in versions) else versions[0]
        for row in versions:
            opens = row.identity == first.identity and not _REPLY_TITLE.match(row.thread__title)
            if opens != row.opens_thread:
                (opening if opens else unseated).append(row.pk)
                if row.depth != Post.Depth.UNREAD:
                    reread_threads.add(thread)
    # A post is judged differently when it opens a thread, so one whose place has changed is read again.
    Post.objects.filter(pk__in=opening).update(opens_thread=True, depth=Post.Depth.UNREAD)
    Post.objects.filter(pk__in=unseated).update(opens_thread=False, depth=Post.Depth.UNREAD)
    Account.objects.filter(posts__thread__in=reread_threads).update(needs_decision=True)
    starter = Post.objects.filter(thread=OuterRef("pk"), opens_thread=True).values("account")[:1]
    Thread.objects.filter(pk__in=ids).update(starter=Subquery(starter), settled=True)
