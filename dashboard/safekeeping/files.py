"""Which of the home's files the database counts on. The rest is scratch, or is made again when it is missing."""

from pathlib import Path

from django.db.models import QuerySet

from dashboard.audit import logs_folder
from dashboard.importing.drafts import files_of
from dashboard.models import Draft, Job, ModelVersion, Upload

# What a backup may put into a home.
FOLDERS, KEY = ("audit", "models", "uploads"), "secret_key"


def kept_uploads() -> QuerySet[Upload]:
    return Upload.objects.exclude(sha256="").exclude(case__in=_being_deleted()).order_by("pk")


def kept_models() -> QuerySet[ModelVersion]:
    return ModelVersion.objects.exclude(tagger="").filter(erased=False).order_by("pk")


def named_files() -> list[Path]:
    """Drafts come first, as they are the soonest to go. A model's folder stands for itself when it has gone."""
    drafts = Draft.objects.exclude(case__in=_being_deleted()).defer("findings")
    paths = [given.path for draft in drafts for given in files_of(draft)]
    paths += [upload.path for upload in kept_uploads().only("case", "sha256")]
    for model in kept_models():
        paths += sorted(path for path in model.folder.rglob("*") if path.is_file()) or [model.folder]
    return list(dict.fromkeys(paths))


def audit_logs() -> list[Path]:
    return sorted(logs_folder().glob("*.jsonl"))


def _being_deleted() -> "QuerySet[Job, int]":
    return Job.objects.filter(deletes_case=True).values_list("case", flat=True)
