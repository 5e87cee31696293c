"""Runs jobs chunk by chunk. Any number of processes may do so at once, and any of them may die at any moment."""

import logging
from array import array
from datetime import timedelta
from enum import Enum, auto

from django.conf import settings
from django.db import transaction
from django.db.models import F
from django.utils import timezone

from dashboard.bulk import batches
from dashboard.connections import refresh_statistics
from dashboard.jobs.ahead import AHEAD, TAGGING_AHEAD, has_rows_to_come, plan_ahead
from dashboard.jobs.attempts import attempt
from dashboard.jobs.stages import READ, STAGES
from dashboard.models import Chunk, Job, Retraining
from dashboard.retraining.starting import under_way

logger = logging.getLogger(__name__)

_MOST_DEATHS = 5
# One reader keeps about so many taggers busy.
_MOST_AHEAD = 4


class Step(Enum):
    WORKED = auto()
    PLANNED = auto()
    NOTHING = auto()
    TOO_SLOW = auto()
    TOO_EARLY = auto()


def step(job_id: int, quick: bool = False) -> Step:
    """Runs one chunk, or plans the next stage. There is nothing to do once the job has ended, or while others run
    the last chunks of its stage. A `quick` caller leaves a slow chunk unclaimed. It is too early while another
    process reads a file whose posts this one could tag."""
    job = Job.objects.filter(pk=job_id, state=Job.State.ACTIVE).select_related("case").first()
    if not job:
        return Step.NOTHING
    if not (chunk := job.chunks.filter(state=Chunk.State.WAITING).order_by("pk").first()):
        return _plan(job)
    stage = TAGGING_AHEAD if chunk.stage == AHEAD else STAGES[chunk.stage]
    if quick and stage.slow:
        return Step.TOO_SLOW
    unclaimed = Chunk.objects.filter(pk=chunk.pk, state=Chunk.State.WAITING, attempts=chunk.attempts)
    if unclaimed.update(state=Chunk.State.RUNNING, attempts=F("attempts") + 1, heartbeat=timezone.now()):
        chunk.attempts += 1
        attempt(job, stage, chunk)
        refresh_statistics()
    return Step.WORKED


def helpers_wanted(job_id: int) -> int:
    """How many processes besides the caller could work on the stage that it has just planned."""
    job = Job.objects.filter(pk=job_id, stage=READ).first()
    if job and has_rows_to_come(job):
        return _MOST_AHEAD
    return Chunk.objects.filter(job=job_id, state=Chunk.State.WAITING).count() - 1


def _plan(job: Job) -> Step:
    if not (unfinished := set(job.chunks.exclude(state=Chunk.State.DONE).values_list("stage", flat=True))):
        return _advance(job)
    if READ in unfinished and has_rows_to_come(job):
        return Step.WORKED if plan_ahead(job) else Step.TOO_EARLY
    return Step.NOTHING


def _advance(job: Job) -> Step:
    refresh_statistics()
    names = list(STAGES)
    following, owed = "", array("q")  # a million ids as a list would take five times the room
    # The last round picks up what another job in the case has undone meanwhile.
    again = [name for name in names if not STAGES[name].always_owed]
    for name in [*names[names.index(job.stage) + 1 :], *again] if job.stage else names:
        stage = STAGES[name]
        owed.extend(stage.owed_by(job).order_by(*stage.order).values_list("pk", flat=True).iterator(50_000))
        if owed:
            following = name
            break
    with transaction.atomic():
        unmoved = Job.objects.filter(pk=job.pk, state=Job.State.ACTIVE, plans=job.plans)
        if not unmoved.update(stage=following or job.stage, plans=F("plans") + 1):
            return Step.WORKED
        job.chunks.all().delete()
        if not following:
            _finish(job)
            return Step.WORKED
        for chunks in batches(batches(owed, STAGES[following].chunk_size), 100):
            Chunk.objects.bulk_create(Chunk(job=job, stage=following, ids=ids) for ids in chunks)
    logger.info("Job %s: %s (%s)", job.pk, STAGES[following].caption.lower(), len(owed))
    return Step.PLANNED


def _finish(job: Job) -> None:
    if skips := list(job.skips.order_by("pk")):
        numbers = ", ".join(f"#{skip.post_id}" for skip in skips)
        job.end(
            Job.State.FAILED, f"All is done but for these posts, which are stored unread: {numbers}. {skips[0].cause}"
        )
    else:
        job.end(Job.State.DONE)


def requeue_stale() -> list[int]:
    """Frees the chunks whose worker has died, and returns their jobs. One that kills every worker fails its job."""
    silent_since = timezone.now() - timedelta(seconds=settings.DEAD_AFTER_SECONDS)
    stale = Chunk.objects.filter(state=Chunk.State.RUNNING, heartbeat__lt=silent_since)
    chunks = list(stale.select_related("job").defer("ids"))
    for chunk in chunks:
        if stale.filter(pk=chunk.pk).update(state=Chunk.State.WAITING, deaths=F("deaths") + 1):
            logger.warning("A part of job %s was left unfinished, and is queued again.", chunk.job_id)
            if chunk.deaths + 1 >= _MOST_DEATHS:
                cause = chunk.cause or "It may lack memory."
                chunk.job.end(Job.State.FAILED, f"The worker stopped {_MOST_DEATHS} times on the same part. {cause}")
    return [chunk.job_id for chunk in chunks]


def cancel(job: Job) -> None:
    job.end(Job.State.CANCELLED)


@transaction.atomic
def retry(job: Job) -> None:
    """Goes on from where the job stopped. A case has one retraining at a time."""
    job.case.lock()
    if not (Retraining.objects.filter(job=job, model=None).exists() and under_way(job.case).exists()):
        job.resume()
