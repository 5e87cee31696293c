"""Times requests, and prints what they came to."""

import gc
import statistics
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from django.test import Client

from benchmarks.common import run
from dashboard.access.tokens import issue_token
from dashboard.jobs.inline import run_to_the_end
from dashboard.models import Case, Job


class _Timed(NamedTuple):
    milliseconds: float
    what: str


class Timings:
    def __init__(self) -> None:
        self._by_name: defaultdict[str, list[_Timed]] = defaultdict(list)

    @contextmanager
    def of(self, name: str, what: str = "") -> Iterator[None]:
        started = time.perf_counter()
        try:
            yield
        finally:
            self._by_name[name].append(_Timed(1000 * (time.perf_counter() - started), what))

    def print(self, target: int | None = None) -> None:
        """With a target in milliseconds, each row that misses it names its slowest request."""
        print(f"{'ms':28}{'times':>6}{'median':>8}{'95th':>7}{'worst':>7}")
        every = [one for timed in self._by_name.values() for one in timed]
        for name, timed in [*self._by_name.items(), *[("all", every)] * bool(target)]:
            times = sorted(one.milliseconds for one in timed)
            high = times[min(int(0.95 * len(times)), len(times) - 1)]
            miss = f"  over {target}: {max(timed).what}" if target and high > target else ""
            print(
                f"{name:28}{len(times):6}{statistics.median(times):8.0f}{high:7.0f}{times[-1]:7.0f}{miss}", flush=True
            )


def time_command(name: str, *arguments: str | Path) -> None:
    done = run(*arguments)
    print(f"{name:40}{done.seconds:6.1f} s, {done.megabytes:.0f} MB at most", flush=True)


def owners_client(case: Case) -> Client:
    """For the pages and the API, in this process."""
    import config.wsgi  # noqa: F401 - warms up as the server does

    # The collector is set as the server's is.
    gc.set_threshold(200_000)
    gc.freeze()
    token = issue_token(case.owner, f"Benchmark {time.time()}", 1)
    client = Client(SERVER_NAME="localhost", headers={"Authorization": f"Bearer {token}"})
    client.force_login(case.owner)
    return client


def finish_jobs() -> None:
    """What a worker would have done meanwhile."""
    for job in Job.objects.filter(state=Job.State.ACTIVE):
        run_to_the_end(job, lambda caption: None)
