"""What people note on providers.

It hangs on accounts, which outlive merges: when one is undone, each profile has its own notes back.
"""

from django.conf import settings
from django.db import models

from dashboard.models.access import CaseRecord
from dashboard.models.people import Account

LONGEST_NOTE = 10_000
LONGEST_TAG = 40


class Remark(CaseRecord):
    path_to_case = "account__case"

    made_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    made_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        abstract = True


class Note(Remark):
    """Append-only: a mistake is put right by another note."""

    account = models.ForeignKey(Account, models.CASCADE, related_name="notes")
    text = models.TextField()


class Tag(Remark):
    account = models.ForeignKey(Account, models.CASCADE, related_name="tags", db_index=False)
    name = models.CharField(max_length=LONGEST_TAG)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["account", "name"], name="one_tag_of_a_name")]


class Status(Remark):
    """How far the work on a provider has come. Append-only: the latest among its accounts holds."""

    class Value(models.TextChoices):
        NEW = "new", "New"
        INVESTIGATING = "investigating", "Investigating"
        MONITORING = "monitoring", "Monitoring"
        REPORTED = "reported", "Reported"
        NO_INTEREST = "no-interest", "Of no interest"

    account = models.ForeignKey(Account, models.CASCADE, related_name="statuses")
    value = models.CharField(max_length=16, choices=Value)
