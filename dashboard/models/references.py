"""Reference lists that were loaded into a case."""

from django.conf import settings
from django.db import models

from dashboard.models.access import CaseRecord
from dashboard.models.cases import LONGEST_NAME, Case
from dashboard.models.identifiers import Identifier


class ReferenceList(CaseRecord):
    case = models.ForeignKey(Case, models.CASCADE, related_name="reference_lists")
    name = models.CharField(max_length=LONGEST_NAME)
    format = models.CharField(max_length=40)
    # An IP-to-ASN table says whose network an address is in, which accuses nobody.
    is_routing = models.BooleanField()
    date = models.DateField(null=True)
    # The name and SHA-256 of each file as it was given.
    files = models.JSONField()
    entries = models.PositiveIntegerField()
    # What the person who loaded it should know, such as rows that could not be read.
    remarks = models.JSONField()
    # It has been compared with the case's identifiers up to this id.
    matched_up_to = models.BigIntegerField(default=0)
    loaded_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    loaded_at = models.DateTimeField(auto_now_add=True)


class ListPart(CaseRecord):
    """Some thousand entries. A row for each would make loading a routing table a long write."""

    path_to_case = "reference_list__case"

    reference_list = models.ForeignKey(ReferenceList, models.CASCADE, related_name="parts")
    # In a routing table, where the first of its ranges starts.
    start = models.CharField(max_length=40, blank=True)
    rows = models.JSONField()


class ListMatch(CaseRecord):
    path_to_case = "reference_list__case"

    reference_list = models.ForeignKey(ReferenceList, models.CASCADE, related_name="matches")
    identifier = models.ForeignKey(Identifier, models.CASCADE, related_name="list_matches")
    # The value on the list, how the identifier stands to it (`watching.paths.RELATIONS`), and the entry's name.
    listed = models.TextField()
    relation = models.CharField(max_length=10)
    name = models.TextField(blank=True)
