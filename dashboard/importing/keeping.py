"""Keeps an upload's bytes as they came."""

import os
import shutil
import tarfile
import tempfile
from pathlib import Path

from django.conf import settings

from dashboard.models.uploads import uploads_folder
from dashboard.readers.containers import Given, sha256_of
from dashboard.readers.export import SCRATCH_PREFIX


def keep_files(case_id: int, given: list[Given]) -> Path:
    """The kept file, which is named by its SHA-256. The same files always make the same tar."""
    folder = uploads_folder(case_id)
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=SCRATCH_PREFIX, dir=settings.FILE_UPLOAD_TEMP_DIR) as scratch:
        copy = Path(scratch, "upload")
        if len(given) > 1:
            _bundle(given, copy)
        elif given[0].path.is_relative_to(folder):  # a draft's, which nobody else can change
            link_or_copy(given[0].path, copy)
        else:
            shutil.copyfile(given[0].path, copy)
        with copy.open("rb") as file:
            os.fsync(file.fileno())
        copy.chmod(0o400)
        kept = folder / sha256_of(copy)
        if not kept.exists():
            shutil.move(copy, kept)
    return kept


def link_or_copy(original: Path, copy: Path) -> None:
    copy.parent.mkdir(parents=True, exist_ok=True)
    copy.unlink(missing_ok=True)
    try:
        os.link(original, copy)
    except OSError:  # another file system, or one without links
        shutil.copyfile(original, copy)


def _bundle(given: list[Given], target: Path) -> None:
    with tarfile.open(target, "w", encoding="utf-8") as bundle:
        for path, name in sorted(given, key=lambda one: one.name):
            # Whoever downloads the tar may unpack it with a trusting tool.
            entry = tarfile.TarInfo("/".join(step for step in name.split("/") if step not in ("", "..")) or "unnamed")
            entry.size = path.stat().st_size
            with path.open("rb") as file:
                bundle.addfile(entry, file)
