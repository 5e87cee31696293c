"""How far jobs have come."""

from typing import NamedTuple

from django.db.models import Count, F, Q, QuerySet

from dashboard.jobs.stages import READ, RETRAIN, STAGES
from dashboard.models import Case, Chunk, Job


class Progress(NamedTuple):
    job: Job
    caption: str
    percent: int


def progress_of(jobs: QuerySet[Job]) -> list[Progress]:
    counted = jobs.annotate(parts=Count("chunks"), parts_done=Count("chunks", filter=Q(chunks__state=Chunk.State.DONE)))
    counted = counted.annotate(step=F("retraining__step"), trained=F("retraining__done"))
    counted = counted.annotate(draft=F("upload__draft"))
    rows = counted.select_related("upload__source", "upload__uploaded_by").order_by("-pk")
    return [
        Progress(job, job.step or "Waiting for its turn", min(99, int(100 * job.trained)))
        if job.stage == RETRAIN and job.state != Job.State.DONE
        else _progress(job, job.parts_done / max(job.parts, 1))
        for job in rows
    ]


def _progress(job: Job, stage_done: float) -> Progress:
    if job.state == Job.State.DONE:
        return Progress(job, "Done", 100)
    if not job.stage:
        return Progress(job, "Waiting for a worker", 0)
    if job.stage == READ and job.upload:
        if job.upload.undone_by_id:
            left = job.upload.posts.count() / max(job.upload.imported + job.upload.edited, 1)
            return Progress(job, "Undoing the import", max(0, int(99 * (1 - left))))
        if not job.upload.sha256:
            return Progress(job, "Checking the whole file", 0)
        stage_done = job.upload.rows_read / max(job.upload.rows, 1)
    if not job.upload:  # it has only the stage that it was started for
        return Progress(job, STAGES[job.stage].caption, min(99, int(100 * stage_done)))
    earlier = sum(stage.share for stage in list(STAGES.values())[: list(STAGES).index(job.stage)])
    return Progress(
        job, STAGES[job.stage].caption, min(99, int(100 * (earlier + stage_done * STAGES[job.stage].share)))
    )


def reading_jobs(case: Case) -> QuerySet[Job]:
    """Those that bear on what the pages show, which a retraining does only once it has made its model."""
    return case.jobs.exclude(pk__in=case.retrainings.filter(model=None).values("job"))


def running_in(case: Case) -> list[Progress]:
    return progress_of(case.jobs.filter(state=Job.State.ACTIVE))
