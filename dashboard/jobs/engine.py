"""Runs jobs chunk by chunk. Any number of processes may do so at once, and any of them may die at any moment."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from enum import Enum, auto

from django.db import DatabaseError, connection, transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from dashboard.bulk import batches
from dashboard.ingest import Interrupted
from dashboard.jobs.stages import STAGES
from dashboard.models import Chunk, Job, Retraining
from dashboard.retraining.starting import under_way
from extraction.errors import InputError

logger = logging.getLogger(__name__)

HEARTBEAT_SECONDS = 4
STALE_AFTER = timedelta(seconds=20)
_MOST_ATTEMPTS = 5


class Step(Enum):
    WORKED = auto()
    PLANNED = auto()
    NOTHING = auto()
    TOO_SLOW = auto()


def step(job_id: int, quick: bool = False) -> Step:
    """Runs one chunk, or plans the next stage. There is nothing to do once the job has ended, or while others run
    the last chunks of its stage. A `quick` caller leaves a slow chunk unclaimed."""
    job = Job.objects.filter(pk=job_id, state=Job.State.ACTIVE).select_related("case").first()
    if not job:
        return Step.NOTHING
    chunk = job.chunks.filter(stage=job.stage, state=Chunk.State.WAITING).order_by("pk").first()
    if not chunk:
        return Step.NOTHING if job.chunks.exclude(state=Chunk.State.DONE).exists() else _advance(job)
    if quick and STAGES[job.stage].slow:
        return Step.TOO_SLOW
    unclaimed = Chunk.objects.filter(pk=chunk.pk, state=Chunk.State.WAITING, attempts=chunk.attempts)
    if unclaimed.update(state=Chunk.State.RUNNING, attempts=F("attempts") + 1, heartbeat=timezone.now()):
        chunk.attempts += 1
        _run(job, chunk)
    return Step.WORKED


def _run(job: Job, chunk: Chunk) -> None:
    this_attempt, outcome = chunk.this_attempt(), Chunk.State.WAITING
    try:
        with _heartbeat(this_attempt):
            STAGES[job.stage].run(job, chunk)
        outcome = Chunk.State.DONE
    except Interrupted:
        pass
    except Exception as error:
        caption, cause = STAGES[job.stage].caption, str(error)
        if not isinstance(error, InputError):
            logger.exception("Job %s failed while %s", job.pk, caption.lower())
            cause = f"{type(error).__name__}: {error}"
        if this_attempt.exists():  # one that was taken for dead has no say
            _end(job.pk, Job.State.FAILED, f"{caption} failed: {cause}"[:300])
    finally:
        this_attempt.update(state=outcome)


def _advance(job: Job) -> Step:
    names = list(STAGES)
    following, owed = "", []
    # The last round picks up what another job in the case has undone meanwhile. The file is read once.
    for name in [*names[names.index(job.stage) + 1 :], *names[1:]] if job.stage else names:
        if owed := list(STAGES[name].owed(job).order_by("pk").values_list("pk", flat=True)):
            following = name
            break
    with transaction.atomic():
        unmoved = Job.objects.filter(pk=job.pk, state=Job.State.ACTIVE, stage=job.stage)
        if not following:
            moved = unmoved.update(state=Job.State.DONE, finished_at=timezone.now())
        else:
            moved = unmoved.update(stage=following)
        if moved:
            job.chunks.all().delete()
        if moved and following:
            chunks = batches(owed, STAGES[following].chunk_size)
            Chunk.objects.bulk_create(Chunk(job=job, stage=following, ids=ids) for ids in chunks)
    return Step.PLANNED if moved and following else Step.WORKED


@contextmanager
def _heartbeat(this_attempt: QuerySet[Chunk]) -> Iterator[None]:
    finished = threading.Event()

    def beat() -> None:
        while not finished.wait(HEARTBEAT_SECONDS):
            with suppress(DatabaseError):  # a missed beat at worst has the chunk run twice
                this_attempt.update(heartbeat=timezone.now())
        connection.close()

    thread = threading.Thread(target=beat, daemon=True)
    thread.start()
    try:
        yield
    finally:
        finished.set()
        thread.join()


def requeue_stale() -> list[int]:
    """Frees the chunks whose worker has died, and returns their jobs. One that kills every worker fails its job."""
    stale = Chunk.objects.filter(state=Chunk.State.RUNNING, heartbeat__lt=timezone.now() - STALE_AFTER)
    chunks = list(stale.only("job", "attempts"))
    for chunk in chunks:
        if stale.filter(pk=chunk.pk).update(state=Chunk.State.WAITING) and chunk.attempts % _MOST_ATTEMPTS == 0:
            _end(
                chunk.job_id,
                Job.State.FAILED,
                f"The worker stopped {_MOST_ATTEMPTS} times on the same part. It may lack memory.",
            )
    return [chunk.job_id for chunk in chunks]


def cancel(job: Job) -> None:
    _end(job.pk, Job.State.CANCELLED)


@transaction.atomic
def retry(job: Job) -> None:
    """Goes on from where the job stopped. A case has one retraining at a time."""
    job.case.lock()
    if Retraining.objects.filter(job=job, model=None).exists() and under_way(job.case).exists():
        return
    stopped = Job.objects.filter(pk=job.pk, state__in=[Job.State.FAILED, Job.State.CANCELLED])
    stopped.update(state=Job.State.ACTIVE, error="", finished_at=None)


def _end(job_id: int, state: Job.State, error: str = "") -> None:
    Job.objects.filter(pk=job_id, state=Job.State.ACTIVE).update(state=state, error=error, finished_at=timezone.now())
