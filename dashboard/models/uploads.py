import secrets
from pathlib import Path

from django.conf import settings
from django.db import models

from dashboard.models.access import CaseRecord
from dashboard.models.cases import Case, Source


def uploads_folder(case_id: int) -> Path:
    return Path(settings.HOSTSCOPE_HOME, "uploads", str(case_id))


class Upload(CaseRecord):
    """A file as it was given, and the account of its rows. Several files that came together are kept as one tar."""

    case = models.ForeignKey(Case, models.CASCADE, related_name="uploads")
    # That of its first post. An upload may hold several sites, so a post's own source is its thread's.
    source = models.ForeignKey(Source, models.CASCADE, related_name="uploads")
    name = models.TextField()
    # Empty until its job has read it through and kept it.
    sha256 = models.CharField(max_length=64, blank=True)
    size = models.BigIntegerField()
    uploaded_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    uploaded_at = models.DateTimeField(auto_now_add=True)
    # What a person chose, as `importing.choices` writes it. Later files of its sources are read the same way.
    choices = models.JSONField(default=dict)
    source_names = models.JSONField(default=list)
    # Of its first member.
    description = models.TextField(blank=True)
    encoding = models.CharField(max_length=40, blank=True)
    date_order = models.CharField(max_length=3, blank=True)
    rows = models.PositiveIntegerField(default=0)
    rows_read = models.PositiveIntegerField(default=0)
    # These four add up to `rows_read`.
    imported = models.PositiveIntegerField(default=0)
    edited = models.PositiveIntegerField(default=0)
    duplicates = models.PositiveIntegerField(default=0)
    rejected = models.PositiveIntegerField(default=0)
    # Of the posts that were stored.
    undated = models.PositiveIntegerField(default=0)
    anonymous = models.PositiveIntegerField(default=0)
    textless = models.PositiveIntegerField(default=0)
    # Of the undated: "yesterday", with no capture date to count from.
    relative = models.PositiveIntegerField(default=0)
    # Set while its job takes its posts out again.
    undone_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")

    @property
    def path(self) -> Path:
        return uploads_folder(self.case_id) / self.sha256

    @property
    def spool(self) -> Path:
        """Its rows, for as long as they are being stored."""
        return uploads_folder(self.case_id) / "spools" / f"{self.pk}-{self.sha256[:16]}"

    @property
    def summary(self) -> str:
        counts = [f"{self.imported:,} imported", f"{self.duplicates:,} duplicate", f"{self.rejected:,} rejected"]
        notes = {
            "edited": self.edited,
            "without a readable date": self.undated,
            "without an author": self.anonymous,
            "without a text": self.textless,
        }
        return ", ".join(counts + [f"{count:,} {what}" for what, count in notes.items() if count])


class UploadMember(CaseRecord):
    """What became of one file of an upload. The fields are those of `readers.members.Member`."""

    path_to_case = "upload__case"

    upload = models.ForeignKey(Upload, models.CASCADE, related_name="files", db_index=False)
    number = models.PositiveIntegerField()
    name = models.TextField()
    size = models.BigIntegerField()
    sha256 = models.CharField(max_length=64, blank=True)
    outcome = models.CharField(max_length=7)
    reason = models.TextField(blank=True)
    description = models.TextField(blank=True)
    encoding = models.TextField(blank=True)
    source = models.TextField(blank=True)
    date_order = models.CharField(max_length=3, blank=True)
    time_zone = models.TextField(blank=True)
    captured = models.DateTimeField(null=True)
    mapping = models.JSONField(default=dict)
    rows = models.PositiveIntegerField()
    start = models.BigIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["upload", "number"], name="one_member_of_a_number")]


class Rejection(CaseRecord):
    path_to_case = "upload__case"

    upload = models.ForeignKey(Upload, models.CASCADE, related_name="rejections")
    member = models.PositiveIntegerField(default=0)
    line = models.PositiveIntegerField()
    reason = models.TextField()
    excerpt = models.TextField()
    cells = models.JSONField(default=list)


def _new_key() -> str:
    return secrets.token_hex(8)


class Draft(CaseRecord):
    """Files that wait for a person to confirm their preview."""

    case = models.ForeignKey(Case, models.CASCADE, related_name="drafts")
    key = models.CharField(max_length=16, default=_new_key)
    name = models.TextField()
    # The name and size of each. They lie in `folder` under their numbers.
    files = models.JSONField()
    size = models.BigIntegerField()
    received = models.BigIntegerField(default=0)
    made_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    changed_at = models.DateTimeField(auto_now=True)
    choices = models.JSONField(default=dict)
    # The preview under those choices, as `importing.findings` writes it.
    findings = models.JSONField(null=True)
    # Once it is confirmed. The draft lasts until the job has found nothing more to ask.
    upload = models.OneToOneField(Upload, models.SET_NULL, null=True, related_name="draft")
    # The job is only to complete the preview.
    checks_only = models.BooleanField(default=False)

    @property
    def folder(self) -> Path:
        return uploads_folder(self.case_id) / "drafts" / self.key
