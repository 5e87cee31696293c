"""A small import into the case, by command and by upload, and the preview of a larger one."""

import time
from pathlib import Path

from django.core.files.uploadedfile import SimpleUploadedFile

from benchmarks.common import run
from benchmarks.speed.generating import BUSY_SELLER, generate
from benchmarks.speed.timing import finish_jobs, time_command
from benchmarks.speed.waiting import seconds_of, workers
from dashboard.importing.drafts import confirm, draft_of_files
from dashboard.models import Case

_NEW_POSTS, _TIMES, _PREVIEWED = 100, 3, 20_000


def measure(case: Case, scratch: Path) -> None:
    finish_jobs()
    print(f"{_NEW_POSTS} new posts, with some by {BUSY_SELLER}, until the job has ended; target 5 s")
    _print_times("by ingest", [run("ingest", _new(case, scratch), *_into(case)).seconds for _ in range(_TIMES)])
    with workers(1, processes=1):
        _print_times("by upload, the first to a new worker", [_upload(case, scratch) for _ in range(_TIMES)])
    time_command(f"preview of {_PREVIEWED:,} posts", "preview", generate(scratch / "previewed.csv", _PREVIEWED))


def _into(case: Case) -> list[str]:
    return ["--case", case.name, "--source", case.sources.earliest("pk").name]


def _new(case: Case, scratch: Path) -> Path:
    return generate(scratch / "new.csv", _NEW_POSTS, seed=2000 + case.uploads.count())


def _upload(case: Case, scratch: Path) -> float:
    """From the file's arrival on, with its preview confirmed at once."""
    file = SimpleUploadedFile("new.csv", _new(case, scratch).read_bytes())
    started = time.perf_counter()
    draft = draft_of_files(case, case.owner, [file], {"source": case.sources.earliest("pk").name})
    job = confirm(draft, case.owner)
    return time.perf_counter() - started + seconds_of(job)


def _print_times(name: str, times: list[float]) -> None:
    print(f"{name:40}", *(f"{seconds:5.1f} s" for seconds in times), flush=True)
