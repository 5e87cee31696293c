"""A backup's file: a zip of `tables/NAME.jsonl`, `home/PATH` and a manifest with the SHA-256 of each."""

import hashlib
import json
import re
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypedDict
from zipfile import BadZipFile, ZipFile

from dashboard.safekeeping.files import FOLDERS, KEY
from extraction.errors import InputError

FORMAT = 1
MANIFEST, HOME = "manifest.json", "home/"
_LARGEST_MANIFEST = 256 * 1024**2
# No step can be empty or begin with a dot, so no name leads out of its folder.
_STEP = r"/[^./\\\0][^/\\\0]*"
_NAME = re.compile(rf"tables/\w+\.jsonl|{HOME}({KEY}|({'|'.join(FOLDERS)})({_STEP})+)")


class TableEntry(TypedDict):
    columns: list[str]
    last_id: int


class Manifest(TypedDict):
    format: int
    made_at: str
    database: str
    migrations: list[tuple[str, str]]
    tables: dict[str, TableEntry]
    sha256: dict[str, str]


def member_of(table: str) -> str:
    return f"tables/{table}.jsonl"


def is_allowed(name: str) -> bool:
    return bool(_NAME.fullmatch(name))


def write_member(archive: ZipFile, name: str, pieces: Iterable[bytes]) -> str:
    """Returns its SHA-256."""
    hashed = hashlib.sha256()
    with archive.open(name, "w", force_zip64=True) as member:
        for piece in pieces:
            hashed.update(piece)
            member.write(piece)
    archive.getinfo(name).external_attr = 0o100600 << 16  # private for whoever unpacks it by hand, too
    return hashed.hexdigest()


def is_backup(path: Path) -> bool:
    try:
        with ZipFile(path) as archive:
            return "migrations" in _manifest(archive)
    except (InputError, BadZipFile):
        return False


@contextmanager
def open_backup(path: Path) -> Iterator[tuple[ZipFile, Manifest]]:
    try:
        archive = ZipFile(path)
    except BadZipFile:
        raise InputError("That is no Hostscope backup, or its end is missing.") from None
    with archive:
        yield archive, _manifest(archive)


def check_members(archive: ZipFile, manifest: Manifest) -> None:
    names = [name for name in archive.namelist() if name != MANIFEST]
    if odd := [name for name in names if not is_allowed(name)]:
        raise InputError(f"The backup holds {odd[0]!r}, which has no place in an installation.")
    listed = {*manifest["sha256"], HOME + KEY, *map(member_of, manifest["tables"])}
    if differing := sorted(listed.symmetric_difference(names)):
        raise InputError(f"The backup is damaged: {differing[0]!r} is missing, or is not in its manifest.")
    for name in names:
        try:
            with archive.open(name) as member:
                found = hashlib.file_digest(member, "sha256").hexdigest()  # type: ignore[call-overload]
        except (BadZipFile, zlib.error, EOFError, RuntimeError):
            found = ""
        if found != manifest["sha256"].get(name):
            raise InputError(f"The backup is damaged: {name!r} has changed since it was made.")


def _manifest(archive: ZipFile) -> Manifest:
    try:
        with archive.open(MANIFEST) as member:
            manifest: Manifest = json.loads(member.read(_LARGEST_MANIFEST))
        if manifest["format"] > FORMAT:
            raise InputError(f"The backup has format {manifest['format']}, which needs a newer Hostscope.")
        return manifest | {
            "migrations": [(str(app), str(name)) for app, name in manifest["migrations"]],
            "sha256": dict(manifest["sha256"]),
            "tables": {
                name: {"columns": list(map(str, entry["columns"])), "last_id": int(entry["last_id"])}
                for name, entry in manifest["tables"].items()
            },
        }
    except (LookupError, ValueError, TypeError, AttributeError, BadZipFile, zlib.error, EOFError, RuntimeError):
        raise InputError("That is no Hostscope backup, or its manifest is damaged.") from None
