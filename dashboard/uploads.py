"""Takes a surveyed file into a case: keeps its bytes and opens the job that imports it."""

import hashlib
import os
import shutil
import tempfile
from pathlib import Path

from django.conf import settings
from django.contrib.auth.models import User
from django.db import transaction

from dashboard.cases import checked_name
from dashboard.models import Case, Job, Source, Upload
from dashboard.models.cases import LONGEST_NAME
from dashboard.readers.export import Export
from extraction.decoding import storable


def accept_upload(case: Case, user: User, export: Export, name: str, source_name: str = "") -> Job:
    with export.path.open("rb") as file:
        sha256 = hashlib.file_digest(file, "sha256").hexdigest()
    upload = Upload(
        case=case,
        name=storable(name),
        sha256=sha256,
        size=export.path.stat().st_size,
        uploaded_by=user,
        encoding=export.encoding,
        date_order=export.date_order,
        rows=export.rows,
    )
    source_name = checked_name(source_name.strip() or _default_source(upload))
    _keep(export.path, upload.path)
    with transaction.atomic():
        upload.source, _ = Source.objects.get_or_create(case=case, name=source_name)
        upload.save()
        return Job.objects.create(case=case, upload=upload)


def _default_source(upload: Upload) -> str:
    # The same file under another name is still the same forum.
    earlier = Upload.objects.filter(case=upload.case, sha256=upload.sha256).select_related("source").first()
    return earlier.source.name if earlier else Path(upload.name).stem[:LONGEST_NAME]


def _keep(given: Path, kept: Path) -> None:
    if kept.exists():
        return
    kept.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=settings.FILE_UPLOAD_TEMP_DIR) as folder:
        draft = shutil.copyfile(given, Path(folder, "upload"))
        with draft.open("rb") as file:
            os.fsync(file.fileno())
        draft.chmod(0o400)
        draft.replace(kept)
