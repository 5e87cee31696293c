"""Two workers against one, on the same generated posts: as one upload, and as two at once. Each goes into a new case.

With PostgreSQL the queue is Redis, at TEST_REDIS_URL. With SQLite it is the default set-up: one worker, two processes.
"""

import os
from pathlib import Path

from django.db import connection

from benchmarks.speed.generating import generate
from benchmarks.speed.timing import finish_jobs
from benchmarks.speed.waiting import seconds_of, workers
from dashboard.cases import own_case
from dashboard.importing.accepting import accept_upload
from dashboard.models import Case, Job
from dashboard.readers.export import survey

_MOST_POSTS = 100_000


def measure(case: Case, scratch: Path) -> None:
    finish_jobs()
    on_redis = connection.vendor == "postgresql"
    if on_redis:  # Celery reads the variable before its settings
        os.environ["CELERY_BROKER_URL"] = os.environ.get("TEST_REDIS_URL", "redis://127.0.0.1/13")
    posts = min(case.posts.count(), _MOST_POSTS)
    for uploads in (1, 2):
        forums = [generate(scratch / f"workers{n}.csv", posts // uploads, seed=3000 + n) for n in range(uploads)]
        times = []
        for count in (1, 2):
            with workers(count, processes=1) if on_redis else workers(1, processes=count):
                times.append(seconds_of(*(_accept(case, forum) for forum in forums)))
        print(f"{posts:,} posts in {uploads} upload(s): {times[0]:.1f} s with one, {times[1]:.1f} s with two", end="; ")
        print(f"{times[0] / times[1]:.2f} times the throughput, target 1.7", flush=True)


def _accept(case: Case, forum: Path) -> Job:
    new = own_case(case.owner, f"Workers {Case.objects.count()}")
    return accept_upload(new, case.owner, survey(forum, forum.name), forum.name)
