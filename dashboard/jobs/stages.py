"""The stages of a job. Each asks the database what is still owed, so a job also mends what an earlier one left."""

from collections.abc import Callable
from typing import Any, NamedTuple

from django.db.models import QuerySet

from dashboard.ingest import import_rows
from dashboard.models import Job, Post, Upload
from dashboard.profiles import profile_accounts
from dashboard.providers import decide_accounts
from dashboard.tagging import deepen_posts, outdated_posts, reread_posts, tag_posts
from dashboard.threads import settle_threads


class Stage(NamedTuple):
    caption: str
    # Roughly how much of the whole job's time it takes.
    share: float
    chunk_size: int
    owed: Callable[[Job], QuerySet[Any]]
    run: Callable[[Job, list[int]], None]


READ = "read"
STAGES = {
    READ: Stage(
        "Reading the file",
        0.25,
        1,
        lambda job: Upload.objects.filter(job=job),
        lambda job, ids: import_rows(Upload.objects.get(job=job)),
    ),
    "threads": Stage(
        "Ordering threads",
        0.02,
        500,
        lambda job: job.case.threads.filter(settled=False),
        lambda job, ids: settle_threads(job.case, ids),
    ),
    "tag": Stage(
        "Reading posts",
        0.6,
        500,
        lambda job: job.case.posts.filter(depth=Post.Depth.UNREAD, thread__settled=True),
        lambda job, ids: tag_posts(job.case, ids),
    ),
    "reread": Stage(
        "Reading posts again",
        0.0,
        200,
        lambda job: outdated_posts(job.case),
        lambda job, ids: reread_posts(job.case, ids),
    ),
    "decide": Stage(
        "Finding providers",
        0.03,
        300,
        lambda job: job.case.accounts.filter(needs_decision=True),
        lambda job, ids: decide_accounts(job.case, ids),
    ),
    "deepen": Stage(
        "Reading providers' other posts",
        0.05,
        200,
        lambda job: Post.objects.filter(account__provider__case=job.case, depth=Post.Depth.IDENTIFIERS),
        lambda job, ids: deepen_posts(job.case, ids),
    ),
    "profile": Stage(
        "Building profiles",
        0.05,
        100,
        lambda job: job.case.accounts.filter(needs_profile=True),
        lambda job, ids: profile_accounts(job.case, ids),
    ),
}
