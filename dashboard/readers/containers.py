"""Walks files, folders and archives down to the files that may hold posts."""

import hashlib
import os
import re
import stat
import tempfile
from collections import Counter
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import IO, NamedTuple

from dashboard.readers.archives import Entry, Packed, list_entries, naming_damage, shown_name
from dashboard.readers.clutter import Clutter, natural_order
from dashboard.readers.limits import PastLimit, check_depth, check_members, check_size, check_unpacked
from extraction.errors import InputError

# A glance reads so much of a member.
HEAD_BYTES = 6 * 1024**2
_BLOCK = 1024**2
_PACKING = re.compile(r"\.(?:gz|bz2|xz|zstd?|tgz|tbz2?|txz|tzst|tar|zip)$", re.IGNORECASE)
# Their readers go straight to the rows that they want, and could make nothing of a head.
_INDEXED = (b"SQLite format 3\0", b"PAR1")


class Given(NamedTuple):
    path: Path
    name: str


class Found(NamedTuple):
    """A member: at `path` until the walk goes on, or else with the reason why it is not."""

    name: str
    size: int
    path: Path | None = None
    skipped: str = ""
    failed: str = ""
    # Only its head is at `path`.
    cut: bool = False


def files_under(paths: list[Path]) -> list[Given]:
    """The files named, and those in the folders named. Links within a folder are not followed."""
    given, uses = [], Counter(path.name for path in paths)
    for path in paths:
        if not path.is_dir():
            if not stat.S_ISREG(path.stat().st_mode):
                raise InputError(f"{path}: This is a pipe or a device. Save it as a file first.")
            # Two folders may each have a result.json.
            given.append(Given(path, shown_name(str(path).lstrip("/") if uses[path.name] > 1 else path.name)))
            continue
        for folder, _, names in os.walk(path, onerror=_raise):
            inside = [file for name in names if (file := Path(folder, name)).is_file() and not file.is_symlink()]
            given += [Given(file, shown_name(str(path.resolve().name / file.relative_to(path)))) for file in inside]
            check_members(len(given))
    if not given:
        raise InputError(f"{paths[0]}: The folder is empty.")
    return given


def _raise(error: OSError) -> None:
    raise error


def unpacked_name(name: str) -> str:
    return _PACKING.sub("", name) or name


def sha256_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


class Walk:
    def __init__(self, given: list[Given], scratch: Path, glance: bool = False) -> None:
        self.given, self.scratch, self.glance = given, scratch, glance
        self.packed = sum(one.path.stat().st_size for one in given)
        self.unpacked, self.members = 0, len(given)
        # Whether a glance has left anything out.
        self.partial = False

    def __iter__(self) -> Iterator[Found]:
        check_size(self.packed)
        check_members(self.members)
        clutter = Clutter(one.name for one in self.given)
        for path, name in sorted(self.given, key=lambda one: natural_order(one.name)):
            found = Found(name, path.stat().st_size, path)
            if len(self.given) > 1 and (reason := clutter.reason(name)):
                yield found._replace(path=None, skipped=reason)
            else:
                # The members of a lone archive go by their own names.
                yield from self._within(found, path, f"{name}/" if len(self.given) > 1 else "", 0)

    def _within(self, found: Found, path: Path, prefix: str, depth: int) -> Iterator[Found]:
        try:
            with Packed(path) as file:
                with naming_damage():
                    entries = list_entries(file)
                if entries is None:
                    yield from self._leaf(found, path, file)
                    return
                check_depth(depth + 1)
                if not entries:
                    raise InputError("The archive is empty.")
                self.members += len(entries) - 1
                check_members(self.members)
                clutter = Clutter(entry.name for entry in entries)
                for entry in sorted(entries, key=lambda entry: natural_order(entry.name)):
                    name = prefix + entry.name if entry.name else unpacked_name(found.name)
                    if reason := entry.skipped or clutter.reason(entry.name):
                        yield Found(name, entry.size, skipped=reason)
                    else:
                        with tempfile.NamedTemporaryFile(dir=self.scratch) as copy:
                            inner = self._unpack(entry, name, copy, file, found.cut)
                            within = f"{name}/" if entry.name else prefix
                            yield from self._within(inner, inner.path, within, depth + 1) if inner.path else [inner]
        except PastLimit:
            raise
        except InputError as error:
            yield found._replace(path=None, failed=str(error))

    def _leaf(self, found: Found, path: Path, file: Packed) -> Iterator[Found]:
        file.seek(0)
        if not self.glance or found.cut or found.size <= HEAD_BYTES or file.peek(16).startswith(_INDEXED):
            yield found
            return
        with tempfile.NamedTemporaryFile(dir=self.scratch) as head:
            head.write(file.read(HEAD_BYTES))
            head.flush()
            self.partial = True
            yield found._replace(path=Path(head.name), cut=True)

    def _unpack(self, entry: Entry, name: str, copy: IO[bytes], archive: Packed, archive_is_cut: bool) -> Found:
        cut = False
        try:
            with naming_damage(), entry.open() as member:
                for block in iter(partial(member.read, _BLOCK), b""):
                    self.unpacked += copy.write(block)
                    check_unpacked(self.unpacked, self.packed)
                    if not entry.name:  # it states no size, so it is judged by the part that has been read
                        check_unpacked(copy.tell(), archive.tell())
                    if cut := self.glance and copy.tell() > HEAD_BYTES:
                        break
        except PastLimit:
            raise
        except InputError as error:
            if not archive_is_cut:
                return Found(name, entry.size, failed=str(error))
            if not (cut := bool(copy.tell())):
                return Found(name, entry.size, skipped="It lies beyond the beginning.")
        copy.flush()
        self.partial |= cut
        return Found(name, entry.size or copy.tell(), Path(copy.name), cut=cut)
