"""The last stage of a job. It is one chunk, as the index grows in the order of the identifiers."""

from django.db.models import QuerySet

from dashboard.jobs.stage import Stage
from dashboard.models import Case, Chunk, Job
from dashboard.watching.lists.comparing import compare_lists
from dashboard.watching.matching import has_unplaced, placed_up_to
from dashboard.watching.screening import screen, unscreened


def _owed(job: Job) -> QuerySet[Case]:
    case = job.case
    behind = case.reference_lists.filter(matched_up_to__lt=placed_up_to(case))
    is_owed = unscreened(job).exists() or has_unplaced(case) or behind.exists()
    return Case.objects.filter(pk=case.pk) if is_owed else Case.objects.none()


def _run(job: Job, chunk: Chunk) -> None:
    # First, so that the identifiers of these uploads are all there when the index is brought up to date.
    uploads = list(unscreened(job))
    compare_lists(job.case)
    for upload in uploads:
        screen(upload)


WATCHING = Stage("Checking the watchlist", 0.02, 1, _owed, _run)
