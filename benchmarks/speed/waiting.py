"""Real workers, and the time that they take over a job."""

import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager

from benchmarks.common import MANAGE
from dashboard.jobs.tasks import dispatch
from dashboard.jobs.workers import known_workers
from dashboard.models import Job


@contextmanager
def workers(count: int, processes: int) -> Iterator[None]:
    command = [*MANAGE, "worker", f"--processes={processes}"]
    started = [subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) for _ in range(count)]
    try:
        while {one.pid for one in started} - {worker.pid for worker in known_workers()}:
            if any(one.poll() is not None for one in started):
                raise SystemExit("A worker did not start. Run `worker` by hand to see why.")
            time.sleep(0.1)
        yield
    finally:
        for one in started:
            one.terminate()
        for one in started:
            one.wait()


def seconds_of(*jobs: Job) -> float:
    started = time.perf_counter()
    for job in jobs:
        dispatch(job.pk)
    for job in jobs:
        while job.state == Job.State.ACTIVE:
            time.sleep(0.1)
            job.refresh_from_db()
        if job.state != Job.State.DONE:
            raise SystemExit(job.error)
    return time.perf_counter() - started
