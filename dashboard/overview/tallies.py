"""Keeps the counts of posts current without reading a large case again for each upload or each view.

A job counts what it has changed. A page counts whatever is still owed, and stores nothing.
"""

from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from django.db import transaction
from django.db.models import F, Max, Q

from dashboard.models import Account, Case, Job, Post, Upload
from dashboard.overview.counting import count_posts
from extraction.text.duplicates import digest


class PostCounts(NamedTuple):
    """Each version of an edited post counts, as the search lists each."""

    posts: Counter[str]
    offers: Counter[str]


def post_counts(case: Case, while_busy: bool = False) -> PostCounts:
    """While a job runs the counts would be owed anew on every view, so those from before it are given."""
    stored = {tally.upload_id: tally for tally in case.tallies.all()}
    counts = PostCounts(Counter(), Counter())
    for upload, stamp in _stamps(case).items():
        tally, total = stored.get(upload), counts.posts if upload else counts.offers
        if tally and (while_busy or tally.stamp == stamp):
            total.update(tally.counts)
        elif not while_busy:
            total.update(_remembered(case.pk, upload, stamp))
    return counts


def store_tallies(job: Job) -> None:
    case = job.case
    stored = dict(case.tallies.values_list("upload", "stamp"))
    # Those are counted when their own jobs end.
    unfinished = set(case.jobs.filter(state=Job.State.ACTIVE).exclude(pk=job.pk).values_list("upload", flat=True))
    for upload, stamp in _stamps(case).items():
        if upload is None or (stored.get(upload) != stamp and upload not in unfinished):
            counts = _count(case.pk, upload)
            with transaction.atomic():
                case.lock()
                if upload is None or Upload.objects.filter(pk=upload).exists():
                    case.tallies.filter(Q(upload=upload)).delete()
                    case.tallies.create(upload_id=upload, stamp=stamp, counts=counts)


def _stamps(case: Case) -> dict[int | None, str]:
    """For each upload, and under None for the case's offers. Ids may be used again, and times are not."""
    rows = case.uploads.order_by("pk").values_list("pk", "uploaded_at", F("imported") + F("edited"), "undone_by")
    stamps: dict[int | None, str] = {row[0]: digest(str(row)) for row in rows}
    sellers = Account.objects.filter(provider__case=case).order_by("pk").values_list("pk", "post_count", "seller_score")
    last_job = case.jobs.aggregate(last=Max("pk"))["last"]
    return stamps | {None: digest(str([case.created_at, stamps, list(sellers), last_job]))}


def _count(case: int, upload: int | None) -> Counter[str]:
    if upload:
        return count_posts(Post.objects.filter(upload=upload))
    return count_posts(Post.objects.filter(account__provider__case=case, is_offer=True))


@lru_cache(maxsize=256)
def _remembered(case: int, upload: int | None, stamp: str) -> Counter[str]:
    return _count(case, upload)
