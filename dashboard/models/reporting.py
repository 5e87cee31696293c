"""What exports and the overview keep between requests."""

from django.db import models

from dashboard.models.access import CaseRecord
from dashboard.models.cases import Case
from dashboard.models.uploads import Upload


class ExportSeed(CaseRecord):
    """Every STIX and MISP id of the case follows from it."""

    case = models.OneToOneField(Case, models.CASCADE, related_name="+")
    seed = models.CharField(max_length=36)


class Tally(CaseRecord):
    """Posts counted by `overview.tallies`: an upload's, or without one, the case's offers."""

    case = models.ForeignKey(Case, models.CASCADE, related_name="tallies")
    upload = models.OneToOneField(Upload, models.CASCADE, null=True, related_name="+")
    # What the counts rest on. They hold for as long as it is the same.
    stamp = models.CharField(max_length=32)
    counts = models.JSONField()
