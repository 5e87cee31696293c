"""The engine on Celery. A message carries a job's id and may be lost or delivered twice without harm."""

import logging
import sqlite3
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from datetime import timedelta
from typing import Any

from celery.signals import worker_ready, worker_shutdown
from django.conf import settings
from django.db import close_old_connections, connection
from django.utils import timezone

from config.celery import app
from dashboard.importing.drafts import forget_old_drafts
from dashboard.jobs import engine
from dashboard.jobs.attempts import DATABASE_TROUBLE
from dashboard.jobs.workers import live_processes, report_alive, report_stopped
from dashboard.models import Chunk, Job
from dashboard.retraining.folders import remove_strays
from dashboard.retraining.starting import start_those_due

logger = logging.getLogger(__name__)

# After so long a task goes to the back of the queue, so that a small upload does not wait for a huge one.
_TURN_SECONDS = 15
_PAUSE_SECONDS = 0.3
_SWEEP_SECONDS = settings.DEAD_AFTER_SECONDS / 4
_RESEND_AFTER = timedelta(seconds=settings.DEAD_AFTER_SECONDS * 1.5)
_DELETE_AGAIN_AFTER = timedelta(minutes=10)
# Slow chunks take turns here, so that even a worker with one process stays free for uploads.
_aside = ThreadPoolExecutor(1)


@app.task
def work(job_id: int) -> None:
    with _leaving_trouble_to_the_sweep(job_id):
        _take_a_turn(job_id)


def _take_a_turn(job_id: int) -> None:
    deadline = time.monotonic() + _TURN_SECONDS
    while (done := engine.step(job_id, quick=True)) != engine.Step.NOTHING:
        if done == engine.Step.TOO_SLOW:
            _aside.submit(_work_aside, job_id)
            return
        if done == engine.Step.PLANNED:
            dispatch(job_id, min(engine.helpers_wanted(job_id), live_processes() - 1))
        if done == engine.Step.TOO_EARLY:  # other jobs go first
            time.sleep(_PAUSE_SECONDS)
        if done == engine.Step.TOO_EARLY or time.monotonic() > deadline:
            dispatch(job_id)
            return


def _work_aside(job_id: int) -> None:
    with _leaving_trouble_to_the_sweep(job_id):
        if engine.step(job_id) != engine.Step.NOTHING:
            dispatch(job_id)
    connection.close()


@contextmanager
def _leaving_trouble_to_the_sweep(job_id: int) -> Iterator[None]:
    """Celery would log the error's message, which may quote a post."""
    try:
        yield
    except DATABASE_TROUBLE:
        logger.warning("Job %s cannot use the database, and will be tried again.", job_id)
    except Exception:
        logger.exception("Job %s was interrupted", job_id)


def queue_answers() -> bool:
    try:
        with app.connection_for_write(connect_timeout=2) as queue:
            queue.ensure_connection(max_retries=0)
    except Exception:  # each transport raises its own
        return False
    return True


def dispatch(job_id: int, messages: int = 1) -> None:
    Job.objects.filter(pk=job_id).update(dispatched_at=timezone.now())
    try:
        for _ in range(messages):
            work.apply_async((job_id,), retry=False)
    except Exception as error:  # each transport raises its own
        logger.warning("The queue is not reachable (%s). Job %s will start when it is.", type(error).__name__, job_id)


def sweep() -> None:
    """Sends for the jobs that nobody is working on, and for the retrainings that are due."""
    freed = [*engine.requeue_stale(), *(job.pk for job in start_those_due())]
    remove_strays()
    forget_old_drafts()
    # A deleted case has no member left to press Retry.
    given_up = Job.objects.filter(deletes_case=True, finished_at__lt=timezone.now() - _DELETE_AGAIN_AFTER)
    for job in given_up.select_related("case"):
        engine.retry(job)
    idle = Job.objects.filter(state=Job.State.ACTIVE, dispatched_at__lt=timezone.now() - _RESEND_AFTER)
    for job_id in {*freed, *idle.exclude(chunks__state=Chunk.State.RUNNING).values_list("pk", flat=True)}:
        dispatch(job_id)


def _forget_delivered_messages() -> None:
    """Celery's SQLite transport only hides a message that it has delivered, and so would grow for ever."""
    if settings.CELERY_BROKER_URL.endswith(str(settings.QUEUE_FILE)):
        with closing(sqlite3.connect(settings.QUEUE_FILE)) as queue, queue:
            queue.execute("DELETE FROM kombu_message WHERE NOT visible")


def _keep_sweeping(processes: int) -> None:
    while True:
        try:
            report_alive(processes)
            close_old_connections()
            sweep()
            _forget_delivered_messages()
        except Exception as error:
            logger.warning("Could not look for stalled jobs: %s", error)
        time.sleep(_SWEEP_SECONDS)


@worker_ready.connect
def _start_sweeping(sender: Any, **_: object) -> None:
    threading.Thread(target=_keep_sweeping, args=[sender.pool.limit], daemon=True).start()


@worker_shutdown.connect
def _sign_off(**_: object) -> None:
    report_stopped()
