"""What exports and the overview keep between requests."""

from django.db import models

from dashboard.models.access import CaseRecord
from dashboard.models.cases import Case


class ExportSeed(CaseRecord):
    """Every STIX and MISP id of the case follows from it."""

    case = models.OneToOneField(Case, models.CASCADE, related_name="+")
    seed = models.CharField(max_length=36)
