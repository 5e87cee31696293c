from django.db import models

from dashboard.models.access import CaseRecord
from dashboard.models.cases import Case
from dashboard.models.uploads import Upload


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


class Chunk(CaseRecord):
    """A part of the job's current stage. Running one twice does no harm."""

    class State(models.TextChoices):
        WAITING = "waiting"
        RUNNING = "running"
        DONE = "done"

    path_to_members = "job__case__members"

    job = models.ForeignKey(Job, models.CASCADE, related_name="chunks", db_index=False)
    stage = models.CharField(max_length=10)
    ids = models.JSONField()
    state = models.CharField(max_length=10, choices=State, default=State.WAITING)
    attempts = models.PositiveSmallIntegerField(default=0)
    heartbeat = models.DateTimeField(null=True)

    class Meta:
        indexes = [models.Index(fields=["job", "state"])]

    def this_attempt(self) -> "models.QuerySet[Chunk]":
        """Empty once the chunk has been given up, or given to another process."""
        return Chunk.objects.filter(pk=self.pk, state=Chunk.State.RUNNING, attempts=self.attempts)
