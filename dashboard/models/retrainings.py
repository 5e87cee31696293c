from uuid import uuid4

from django.conf import settings
from django.db import models

from dashboard.models.access import CaseRecord
from dashboard.models.cases import Case
from dashboard.models.jobs import Job
from dashboard.models.versions import ModelVersion


class Retraining(CaseRecord):
    """What a version learned from and how it fared. It stays in its case even when the version is shared."""

    case = models.ForeignKey(Case, models.CASCADE, related_name="retrainings")
    job = models.OneToOneField(Job, models.CASCADE, related_name="retraining")
    key = models.UUIDField(default=uuid4, unique=True)
    # Without a user it was the case's threshold.
    started_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")
    step = models.TextField(blank=True)
    done = models.FloatField(default=0)

    # The rest is written in one transaction with the version.
    model = models.OneToOneField(ModelVersion, models.PROTECT, null=True, related_name="retraining")
    compared_with = models.ForeignKey(ModelVersion, models.PROTECT, null=True, related_name="+")
    # Those that stood. The edits include the lexicon's.
    edits = models.JSONField(default=list)
    verdicts = models.JSONField(default=list)
    sellers = models.JSONField(default=list)
    held_sellers = models.JSONField(default=list)
    counts = models.JSONField(default=dict)
    outcome = models.CharField(max_length=10, blank=True)
    reasons = models.JSONField(default=list)
    comparisons = models.JSONField(default=dict)
    changes = models.JSONField(default=list)
