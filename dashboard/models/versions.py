from pathlib import Path

from django.conf import settings
from django.db import models

from dashboard.models.access import CaseRecord
from dashboard.models.cases import Case


class ModelVersion(models.Model):
    """A model that has read posts, or may. A shipped one lies in the package and has no `tagger`."""

    version = models.CharField(max_length=64, unique=True)
    tagger = models.CharField(max_length=20, blank=True)
    created_at = models.DateTimeField(auto_now_add=True)

    @property
    def folder(self) -> Path:
        return Path(settings.HOSTSCOPE_HOME, "models", self.version)


class Activation(models.Model):
    """From now on this model reads this case. Append-only: a roll-back adds another."""

    # Without a case it is the model of every case that has chosen none.
    case = models.ForeignKey(Case, models.CASCADE, null=True, related_name="activations")
    # Without a model it is the one that the running release ships.
    model = models.ForeignKey(ModelVersion, models.PROTECT, null=True, related_name="activations")
    # Without a user it was Hostscope, after the gate.
    made_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")
    made_at = models.DateTimeField(auto_now_add=True)


class Reading(CaseRecord):
    """What a model found in a text, before any correction. So a repost or a roll-back costs no tagging."""

    case = models.ForeignKey(Case, models.CASCADE, related_name="readings", db_index=False)
    model = models.ForeignKey(ModelVersion, models.CASCADE, related_name="+", db_index=False)
    digest = models.CharField(max_length=32)
    spans = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["case", "model", "digest"], name="one_reading_of_a_text")]
