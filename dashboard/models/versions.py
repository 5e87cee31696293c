from pathlib import Path

from django.conf import settings
from django.db import models

from dashboard.models.access import CaseRecord
from dashboard.models.cases import Case


def models_folder() -> Path:
    return Path(settings.HOSTSCOPE_HOME, "models")


class ModelVersion(models.Model):
    """A model that has read posts, or may. A shipped one lies in the package and has no `tagger`."""

    version = models.CharField(max_length=64, unique=True)
    tagger = models.CharField(max_length=20, blank=True)
    created_at = models.DateTimeField(auto_now_add=True)
    # The rest is only for a retrained one. It may have memorised the posts of its case.
    case = models.ForeignKey(Case, models.PROTECT, null=True, related_name="versions")
    parent = models.ForeignKey("self", models.PROTECT, null=True, related_name="+")
    place = models.CharField(max_length=80, blank=True)
    shared_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")
    shared_at = models.DateTimeField(null=True)
    # Its files went with a case that it learned from. The row stays, as other cases' records may name it.
    erased = models.BooleanField(default=False)

    @property
    def folder(self) -> Path:
        return models_folder() / (self.place or self.version)


class Activation(models.Model):
    """From now on this model reads this case. Append-only: a roll-back adds another."""

    # Without a case it is the model of every case that has chosen none.
    case = models.ForeignKey(Case, models.CASCADE, null=True, related_name="activations")
    # Without a model it is the one that the running release ships.
    model = models.ForeignKey(ModelVersion, models.PROTECT, null=True, related_name="activations")
    # Without a user it was Hostscope, after the gate.
    made_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")
    made_at = models.DateTimeField(auto_now_add=True)
    note = models.TextField(blank=True)


class Reading(CaseRecord):
    """What a model found in a text, before any correction. So a repost or a roll-back costs no tagging."""

    case = models.ForeignKey(Case, models.CASCADE, related_name="readings", db_index=False)
    model = models.ForeignKey(ModelVersion, models.CASCADE, related_name="+", db_index=False)
    digest = models.CharField(max_length=32)
    spans = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["case", "model", "digest"], name="one_reading_of_a_text")]
