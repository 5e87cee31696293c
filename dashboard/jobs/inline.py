"""Runs a job in a command's own process. The workers of a running server may take some of its chunks too."""

import gc
import multiprocessing
import os
import time
from collections.abc import Callable
from contextlib import suppress

from django.db import connections

from dashboard.jobs import engine
from dashboard.jobs.attempts import DATABASE_TROUBLE
from dashboard.jobs.stages import STAGES
from dashboard.models import Job
from extraction.errors import InputError


def run_to_the_end(job: Job, report: Callable[[str], None], processes: int = 1) -> None:
    gc.freeze()  # all that is loaded by now stays, and need not be searched for cycles
    fork = multiprocessing.get_context("fork")
    helpers = [fork.Process(target=_help, args=[job, os.getpid()], daemon=True) for _ in range(processes - 1)]
    for helper in helpers:
        connections.close_all()  # a connection must not be carried across a fork
        helper.start()
    while job.state == Job.State.ACTIVE:
        plans = job.plans
        _take_a_step(job)
        if job.plans != plans and job.state == Job.State.ACTIVE:
            report(STAGES[job.stage].caption)
    for helper in helpers:
        helper.join()
    if job.state != Job.State.DONE:
        raise InputError(job.error or "The job was cancelled.")


def _help(job: Job, command: int) -> None:
    """It ends with its command, which also tells of any trouble."""
    with suppress(KeyboardInterrupt, *DATABASE_TROUBLE):
        while job.state == Job.State.ACTIVE and os.getppid() == command:
            _take_a_step(job)


def _take_a_step(job: Job) -> None:
    if engine.step(job.pk) in (engine.Step.NOTHING, engine.Step.TOO_EARLY):
        engine.requeue_stale()
        time.sleep(0.1)
    job.refresh_from_db(fields=["state", "stage", "error", "plans"])
