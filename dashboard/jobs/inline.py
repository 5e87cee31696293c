"""Runs a job in a command's own process. The workers of a running server may take some of its chunks too."""

import time
from collections.abc import Callable

from dashboard.jobs import engine
from dashboard.jobs.stages import STAGES
from dashboard.models import Job
from extraction.errors import InputError


def run_to_the_end(job: Job, report: Callable[[str], None]) -> None:
    while job.state == Job.State.ACTIVE:
        done = engine.step(job.pk)
        job.refresh_from_db(fields=["state", "stage", "error"])
        if done == engine.Step.PLANNED:
            report(STAGES[job.stage].caption)
        elif done == engine.Step.NOTHING:
            engine.requeue_stale()
            time.sleep(0.2)
    if job.state != Job.State.DONE:
        raise InputError(job.error or "The job was cancelled.")
