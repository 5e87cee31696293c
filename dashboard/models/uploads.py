from pathlib import Path

from django.conf import settings
from django.db import models

from dashboard.models.access import CaseRecord
from dashboard.models.cases import Case, Source


class Upload(CaseRecord):
    """A file as it was given, and the account of its rows."""

    case = models.ForeignKey(Case, models.CASCADE, related_name="uploads")
    source = models.ForeignKey(Source, models.CASCADE, related_name="uploads")
    name = models.TextField()
    sha256 = models.CharField(max_length=64)
    size = models.BigIntegerField()
    uploaded_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    uploaded_at = models.DateTimeField(auto_now_add=True)
    encoding = models.CharField(max_length=40)
    date_order = models.CharField(max_length=3)
    rows = models.PositiveIntegerField()
    rows_read = models.PositiveIntegerField(default=0)
    # These four add up to `rows_read`.
    imported = models.PositiveIntegerField(default=0)
    edited = models.PositiveIntegerField(default=0)
    duplicates = models.PositiveIntegerField(default=0)
    rejected = models.PositiveIntegerField(default=0)
    # Of the posts that were stored.
    undated = models.PositiveIntegerField(default=0)
    anonymous = models.PositiveIntegerField(default=0)

    @property
    def path(self) -> Path:
        return Path(settings.HOSTSCOPE_HOME, "uploads", str(self.case_id), self.sha256)

    @property
    def summary(self) -> str:
        counts = [f"{self.imported:,} imported", f"{self.duplicates:,} duplicate", f"{self.rejected:,} rejected"]
        notes = {"edited": self.edited, "without a readable date": self.undated, "without an author": self.anonymous}
        return ", ".join(counts + [f"{count:,} {what}" for what, count in notes.items() if count])


class Rejection(CaseRecord):
    path_to_members = "upload__case__members"

    upload = models.ForeignKey(Upload, models.CASCADE, related_name="rejections")
    line = models.PositiveIntegerField()
    reason = models.TextField()
    excerpt = models.TextField()
