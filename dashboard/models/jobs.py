import logging

from django.db import models
from django.utils import timezone

from dashboard.models.access import CaseRecord
from dashboard.models.cases import Case
from dashboard.models.uploads import Upload
from dashboard.models.watching import Screening
from extraction.decoding import storable


class Job(CaseRecord):
    """The truth about a piece of background work. A queue message only says which job to look at."""

    class State(models.TextChoices):
        ACTIVE = "active"
        DONE = "done"
        FAILED = "failed"
        CANCELLED = "cancelled"

    case = models.ForeignKey(Case, models.CASCADE, related_name="jobs")
    upload = models.OneToOneField(Upload, models.CASCADE, null=True, related_name="job")
    state = models.CharField(max_length=10, choices=State, default=State.ACTIVE, db_index=True)
    stage = models.CharField(max_length=10, blank=True)
    error = models.TextField(blank=True)
    created_at = models.DateTimeField(auto_now_add=True)
    dispatched_at = models.DateTimeField(auto_now_add=True)
    finished_at = models.DateTimeField(null=True)
    deletes_case = models.BooleanField(default=False)
    # How many stages have been planned. Of two processes that plan the next, the slower finds it changed.
    plans = models.PositiveIntegerField(default=0)

    def resume(self) -> None:
        stopped = Job.objects.filter(pk=self.pk, state__in=[Job.State.FAILED, Job.State.CANCELLED])
        if stopped.update(state=Job.State.ACTIVE, error="", finished_at=None):
            self.state = Job.State.ACTIVE
            # The watchlist has not seen what the skipped posts say.
            Screening.objects.filter(upload__in=self.skips.values("post__upload")).delete()
            self.skips.all().delete()
        self.chunks.update(deaths=0, suspect=None)

    def end(self, state: "Job.State", error: str = "") -> None:
        active = Job.objects.filter(pk=self.pk, state=Job.State.ACTIVE)
        if active.update(state=state, error=storable(error), finished_at=timezone.now()):
            logging.getLogger("dashboard.jobs").info("Job %s: %s", self.pk, state)


class Chunk(CaseRecord):
    """A part of the job's current stage. Running one twice does no harm."""

    class State(models.TextChoices):
        WAITING = "waiting"
        RUNNING = "running"
        DONE = "done"

    path_to_case = "job__case"

    job = models.ForeignKey(Job, models.CASCADE, related_name="chunks", db_index=False)
    stage = models.CharField(max_length=10)
    ids = models.JSONField()
    state = models.CharField(max_length=10, choices=State, default=State.WAITING)
    attempts = models.PositiveSmallIntegerField(default=0)
    heartbeat = models.DateTimeField(null=True)
    # The attempts that fell silent, the last known cause, and the one post that was being read, if that is known.
    deaths = models.PositiveSmallIntegerField(default=0)
    cause = models.TextField(blank=True)
    suspect = models.BigIntegerField(null=True)

    class Meta:
        indexes = [models.Index(fields=["job", "state"])]

    def this_attempt(self) -> "models.QuerySet[Chunk]":
        """Empty once the chunk has been given up, or given to another process."""
        return Chunk.objects.filter(pk=self.pk, state=Chunk.State.RUNNING, attempts=self.attempts)


class Skip(CaseRecord):
    """A post that crashed a tagger. No job reads it until this one is retried."""

    path_to_case = "job__case"

    job = models.ForeignKey(Job, models.CASCADE, related_name="skips")
    post = models.OneToOneField("dashboard.Post", models.CASCADE, related_name="+")
    cause = models.TextField()
