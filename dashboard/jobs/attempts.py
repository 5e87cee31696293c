"""One process's attempt at one chunk, and what becomes of it when that goes wrong."""

import faulthandler
import logging
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.conf import settings
from django.db import Error, InterfaceError, OperationalError, connection
from django.utils import timezone

from dashboard.errors import Interrupted
from dashboard.jobs.stage import Stage
from dashboard.models import Chunk, Job, Skip
from extraction.errors import InputError

logger = logging.getLogger(__name__)

DATABASE_TROUBLE = (OperationalError, InterfaceError)
# After so many deaths a chunk's posts are read one at a time, to find the one that kills.
_DEATHS_BEFORE_CARE = 2
# A post is blamed for its second death, since one may be a restart that had nothing to do with it.
_DEATHS_BEFORE_BLAME = _DEATHS_BEFORE_CARE + 2
# More than this, and the fault is not in the posts.
_MOST_SKIPS = 20
_LONGEST_SECONDS = 12 * 3600
_STDERR = 2


def attempt(job: Job, stage: Stage, chunk: Chunk) -> None:
    """Without its database the chunk is left as if its process had died, so it is tried again after a pause."""
    outcome = Chunk.State.WAITING
    try:
        with _heartbeat(chunk):
            if stage.of_posts:
                _run_posts(job, stage, chunk)
            else:
                stage.run(job, chunk)
        outcome = Chunk.State.DONE
    except Interrupted:
        pass
    except DATABASE_TROUBLE as error:
        with suppress(Error):
            chunk.this_attempt().update(cause=f"The database could not be used: {error}".splitlines()[0])
        raise
    except Exception as error:
        if not isinstance(error, InputError):
            logger.exception("Job %s failed while %s", job.pk, stage.caption.lower())
        if chunk.this_attempt().exists():  # one that was taken for dead has no say
            job.end(Job.State.FAILED, f"{stage.caption} failed: {_cause(error)}")
    except KeyboardInterrupt:
        chunk.this_attempt().update(state=outcome)
        raise
    chunk.this_attempt().update(state=outcome)


def _run_posts(job: Job, stage: Stage, chunk: Chunk) -> None:
    """One post that crashes a tagger must not keep the others from being read."""
    if chunk.deaths < _DEATHS_BEFORE_CARE and not _failure(job, stage, chunk, chunk.ids):
        return
    for post in stage.owed_by(job).filter(pk__in=chunk.ids).order_by("pk").values_list("pk", flat=True):
        deaths = chunk.deaths if post == chunk.suspect else _DEATHS_BEFORE_CARE
        if not chunk.this_attempt().filter(job__state=Job.State.ACTIVE).update(suspect=post, deaths=deaths):
            raise Interrupted
        if deaths >= _DEATHS_BEFORE_BLAME:
            _skip(job, post, "Reading it killed the worker, or took too long.")
        elif cause := _failure(job, stage, chunk, [post]):
            _skip(job, post, cause)


def _failure(job: Job, stage: Stage, chunk: Chunk, posts: list[int]) -> str:
    # A loop inside a library holds the interpreter's lock, so only this watchdog, which needs none, can end it.
    faulthandler.dump_traceback_later(settings.LONGEST_READING_SECONDS, file=_STDERR, exit=True)
    try:
        stage.run(job, Chunk(pk=chunk.pk, job=job, stage=chunk.stage, attempts=chunk.attempts, ids=posts))
    except (*DATABASE_TROUBLE, Interrupted, InputError, OSError):
        raise
    except Exception as error:
        logger.exception("Job %s failed on %s post(s) from %s on", job.pk, len(posts), posts[0])
        return _cause(error)
    finally:
        faulthandler.cancel_dump_traceback_later()
    return ""


def _skip(job: Job, post: int, cause: str) -> None:
    if job.skips.count() >= _MOST_SKIPS:
        raise InputError(cause)
    Skip.objects.update_or_create(post_id=post, defaults={"job": job, "cause": cause})


def _cause(error: Exception) -> str:
    return (str(error) if isinstance(error, InputError) else f"{type(error).__name__}: {error}")[:250]


@contextmanager
def _heartbeat(chunk: Chunk) -> Iterator[None]:
    finished, deadline = threading.Event(), time.monotonic() + _LONGEST_SECONDS

    def beat() -> None:
        while not finished.wait(settings.DEAD_AFTER_SECONDS / 5):
            try:
                chunk.this_attempt().update(heartbeat=timezone.now())
                if time.monotonic() > deadline:
                    chunk.job.end(Job.State.FAILED, f"One part took more than {_LONGEST_SECONDS // 3600} hours.")
                    break
            except Error:  # a missed beat at worst has the chunk run twice
                connection.close()
        connection.close()

    thread = threading.Thread(target=beat, daemon=True)
    thread.start()
    try:
        yield
    finally:
        finished.set()
        thread.join()
