"""Background work."""

from datetime import datetime
from typing import Any

from django.http import HttpRequest
from ninja import Query, Router
from pydantic import Field

from dashboard.api.paging import Page, Paging
from dashboard.api.shapes import Out
from dashboard.jobs import engine
from dashboard.jobs.progress import progress_of
from dashboard.jobs.tasks import dispatch
from dashboard.models import Case, Job
from dashboard.views.common import find

router = Router(tags=["Jobs"])


class JobProgress(Out):
    id: int
    case_id: int
    upload_id: int | None
    draft_id: int | None = Field(description="On a failed job, the draft that says what to answer.")
    state: Job.State
    caption: str = Field(description="What it is doing.")
    percent: int
    error: str
    created_at: datetime
    finished_at: datetime | None


def jobs_of(ids: list[int]) -> list[JobProgress]:
    return [
        JobProgress.of(job, caption=caption, percent=percent, draft_id=vars(job)["draft"])
        for job, caption, percent in reversed(progress_of(Job.objects.filter(pk__in=ids)))
    ]


def started(job: Job) -> JobProgress:
    dispatch(job.pk)
    return jobs_of([job.pk])[0]


@router.get("cases/{int:pk}/jobs/", response=Page[JobProgress])
def list_jobs(request: HttpRequest, pk: int, paging: Query[Paging], state: Job.State | None = None) -> dict[str, Any]:
    jobs = find(request, Case, pk).jobs.all()
    ids, following = paging.ids(request, jobs.filter(state=state) if state else jobs)
    return {"items": jobs_of(ids), "next": following}


@router.get("jobs/{int:pk}/", response=JobProgress)
def get_job(request: HttpRequest, pk: int) -> JobProgress:
    """Ask again until its state is no longer `active`."""
    return jobs_of([find(request, Job, pk).pk])[0]


@router.post("jobs/{int:pk}/cancel/", response=JobProgress)
def cancel_job(request: HttpRequest, pk: int) -> JobProgress:
    """What it has stored stays. A job that has ended is left as it is."""
    engine.cancel(find(request, Job, pk))
    return jobs_of([pk])[0]


@router.post("jobs/{int:pk}/retry/", response=JobProgress)
def retry_job(request: HttpRequest, pk: int) -> JobProgress:
    """A failed or cancelled job goes on from where it stopped."""
    job = find(request, Job, pk)
    engine.retry(job)
    return started(job)
