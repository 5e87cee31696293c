"""Writes a backup while the server and its workers run."""

import json
import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile

from django.apps import apps
from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone

from dashboard import audit
from dashboard.safekeeping.archive import (
    FORMAT,
    HOME,
    MANIFEST,
    Manifest,
    is_allowed,
    is_backup,
    member_of,
    write_member,
)
from dashboard.safekeeping.files import KEY, audit_logs, named_files
from dashboard.safekeeping.snapshot import snapshot
from dashboard.safekeeping.tables import columns_of, dump_rows, last_id, tables_of
from extraction.errors import InputError

_ATTEMPTS = 5
_PIECE_BYTES = 1024**2


class _Overtaken(Exception):
    """A file of the snapshot went, together with its row, before it was copied."""


def back_up_to(path: Path) -> list[Path]:
    """The file appears whole or not at all. It replaces an earlier backup, and nothing else."""
    if path.exists() and not (path.is_file() and (not path.stat().st_size or is_backup(path))):
        raise InputError(f"{path} holds something other than a backup. Name a new file.")
    if not path.parent.is_dir():
        raise InputError(f"There is no folder {path.parent}.")
    draft = NamedTemporaryFile(dir=path.parent, prefix=f".{path.name}-", delete=False)  # noqa: SIM115
    try:
        with draft:
            lost = back_up(draft)
            draft.flush()
            os.fsync(draft.fileno())
        Path(draft.name).replace(path)
    finally:
        Path(draft.name).unlink(missing_ok=True)
    return lost


def back_up(file: IO[bytes]) -> list[Path]:
    """Returns the files that the installation has lost. What is left of a damaged one is still worth saving."""
    with suppress(OSError):  # a home whose disk is full needs its backup most
        audit.record(None, None, "backup")
    lost: list[Path] = []
    for _ in range(_ATTEMPTS):
        file.seek(0)
        file.truncate()
        try:
            with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive:
                _write(archive, lost)
        except _Overtaken:
            continue
        return lost
    raise InputError("Files kept being removed while they were copied. Try again when fewer imports are under way.")


def _write(archive: ZipFile, lost: list[Path]) -> None:
    """A file that the next snapshot still names has not been overtaken but `lost`, which this keeps up to date."""
    tables, hashes = tables_of(apps), dict[str, str]()
    # Whoever reads a session's key is signed in.
    del tables[Session._meta.db_table]
    with snapshot():
        migrations = sorted(MigrationRecorder(connection).applied_migrations())
        # A file is kept before its row is written and removed after it, so files are copied as soon as can be.
        missed_before, lost[:] = set(lost), _copy(archive, named_files(), hashes)
        if not missed_before.issuperset(lost):
            raise _Overtaken
        for name, table in tables.items():
            hashes[member_of(name)] = write_member(archive, member_of(name), dump_rows(table))
    # The logs come later, to cover all that the tables hold, and the ids later still, to cover every case with a log.
    _copy(archive, [*audit_logs(), settings.HOSTSCOPE_HOME / KEY], hashes)
    manifest = Manifest(
        format=FORMAT,
        made_at=timezone.now().isoformat(),
        database=connection.vendor,
        migrations=migrations,
        tables={name: {"columns": list(columns_of(one)), "last_id": last_id(one)} for name, one in tables.items()},
        sha256=hashes,
    )
    write_member(archive, MANIFEST, [json.dumps(manifest, indent=1).encode()])


def _copy(archive: ZipFile, paths: Iterable[Path], hashes: dict[str, str]) -> list[Path]:
    """Returns those that are missing."""
    missing = []
    for path in paths:
        if not is_allowed(name := HOME + os.path.relpath(path, settings.HOSTSCOPE_HOME)):
            continue  # a hidden file, such as a file manager leaves
        try:
            file = path.open("rb")
        except (FileNotFoundError, IsADirectoryError):
            missing.append(path)
            continue
        with file:
            hashes[name] = write_member(archive, name, iter(lambda: file.read(_PIECE_BYTES), b""))  # noqa: B023
    return missing
