"""Two workers against one, on the same generated forum in two new cases.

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
from dashboard.models import Case
from dashboard.readers.export import survey

_MOST_POSTS = 50_000


def measure(case: Case, scratch: Path) -> None:
    finish_jobs()
    on_redis = connection.vendor == "postgresql"
    if on_redis:  # Celery reads the variable before its settings
        os.environ["CELERY_BROKER_URL"] = os.environ.get("TEST_REDIS_URL", "redis://127.0.0.1/13")
    posts = min(case.posts.count(), _MOST_POSTS)
    forum, times = generate(scratch / "workers.csv", posts, seed=3000), []
    for count in (1, 2):
        new = own_case(case.owner, f"Workers {Case.objects.count()}")
        with workers(count, processes=1) if on_redis else workers(1, processes=count):
            times.append(seconds_of(accept_upload(new, case.owner, survey(forum, forum.name), forum.name)))
        print(f"{count} {'worker(s)' if on_redis else 'process(es)'}: {posts:,} posts in {times[-1]:.1f} s", flush=True)
    print(f"two against one: {times[0] / times[1]:.2f} times the throughput; target 1.7")
