"""Lists what an archive or a compressed file holds. The content decides which it is, not the name."""

import bz2
import gzip
import io
import lzma
import re
import stat
import sys
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import IO, Any, NamedTuple

from dashboard.readers.limits import PastLimit, check_members, check_unpacked
from extraction.decoding import storable
from extraction.errors import InputError

_LONGEST_NAME = 1000
_LARGEST_INDEX = 48 * 1024**2
_ZIP_ENCRYPTED, _ZIP_UTF8 = 0x1, 0x800
_WORKBOOK_PARTS = {"xl/workbook.xml", "xl/workbook.bin"}
_NO_FILE = "It is a link or a device."


class Entry(NamedTuple):
    # Empty for the one stream of a compressed file.
    name: str
    size: int
    open: Callable[[], IO[bytes]]
    skipped: str = ""


def _open_zstd(file: IO[bytes]) -> Any:
    if sys.version_info >= (3, 14):
        from compression import zstd
    else:
        from backports import zstd

    # Reddit's dumps are packed with a 2 GB window, which the default refuses.
    return zstd.open(file, options={zstd.DecompressionParameter.window_log_max: 31})


_STREAMS: dict[bytes, Callable[[IO[bytes]], Any]] = {
    rb"\x1f\x8b": gzip.open,
    rb"BZh[1-9](?:1AY&SY|\x17rE8P)": bz2.open,
    rb"\xfd7zXZ\0": lzma.open,
    rb"\x28\xb5\x2f\xfd|[\x50-\x5f]\x2a\x4d\x18": _open_zstd,
}
_UNREAD = {b"Rar!\x1a\x07": "RAR", b"7z\xbc\xaf\x27\x1c": "7-Zip"}


class Packed(io.BufferedReader):
    """zipfile and tarfile read an index or a header into memory at whatever size the archive claims."""

    def __init__(self, path: Path) -> None:
        super().__init__(io.FileIO(path))

    def read(self, size: int | None = -1, /) -> bytes:
        if size and size > _LARGEST_INDEX:
            raise PastLimit("Its list of members is too long. Give it in parts.")
        return super().read(size)


def list_entries(file: Packed) -> list[Entry] | None:
    """None for a file that is no container. The entries can be opened for as long as the file is open."""
    head = file.peek(512)[:512]
    for magic, kind in _UNREAD.items():
        if head.startswith(magic):
            raise InputError(f"This is a {kind} archive. Unpack it, and give the folder or a zip of it.")
    if head[257:263] in (b"ustar\0", b"ustar "):
        return _tar_entries(file)
    if head.startswith((b"PK\3\4", b"PK\5\6")):
        return _zip_entries(file)
    opener = next((opener for magic, opener in _STREAMS.items() if re.match(magic, head)), None)
    return [Entry("", 0, partial(opener, file))] if opener else None


@contextmanager
def naming_damage() -> Iterator[None]:
    try:
        yield
    except (EOFError, OSError, ValueError, zlib.error, lzma.LZMAError, zipfile.BadZipFile, tarfile.TarError) as error:
        if isinstance(error, InputError) or getattr(error, "errno", None) not in (None, 22):  # 22: a seek to nowhere
            raise
        raise InputError("The archive is damaged or cut short.") from None
    except NotImplementedError:
        raise InputError("It is packed by a method that Hostscope cannot unpack. Unpack it yourself.") from None
    except Exception as error:
        if type(error).__name__ != "ZstdError":  # its module is imported only when it is needed
            raise
        raise InputError("The archive is damaged or cut short.") from None


def _zip_entries(file: Packed) -> list[Entry] | None:
    archive = zipfile.ZipFile(file)
    members = [member for member in archive.infolist() if not member.filename.endswith(("/", "\\"))]
    check_members(len(members))
    check_unpacked(sum(member.file_size for member in members), file.seek(0, io.SEEK_END))
    names = set(archive.namelist())
    if names & _WORKBOOK_PARTS or {"mimetype", "content.xml"} <= names:
        return None
    return [
        Entry(
            _zip_name(member),
            member.file_size,
            partial(_open_zipped, archive, member),
            "" if stat.S_IFMT(member.external_attr >> 16) in (0, stat.S_IFREG, stat.S_IFIFO) else _NO_FILE,
        )
        for member in members
    ]


def _open_zipped(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> IO[bytes]:
    if member.flag_bits & _ZIP_ENCRYPTED:
        raise InputError("It is encrypted. Unpack it with its password, and give what it holds.")
    return archive.open(member)


def _zip_name(member: zipfile.ZipInfo) -> str:
    """Without the UTF-8 flag, macOS still writes UTF-8, and a Russian Windows writes cp866."""
    if member.flag_bits & _ZIP_UTF8:
        return shown_name(member.filename)
    try:
        return shown_name(member.orig_filename.encode("cp437").decode())
    except UnicodeDecodeError:
        return shown_name(member.orig_filename.encode("cp437").decode("cp866"))


def _tar_entries(file: Packed) -> list[Entry]:
    archive, entries = tarfile.TarFile(fileobj=file, encoding="utf-8"), []
    count = 0
    try:
        for count, member in enumerate(archive, 1):
            check_members(count)
            if not member.isdir():
                opener: Any = partial(archive.extractfile, member)
                entries.append(Entry(shown_name(member.name), member.size, opener, "" if member.isreg() else _NO_FILE))
    except tarfile.ReadError:
        if not count:  # otherwise the member in which the archive breaks off is the one that fails
            raise
    return entries


def shown_name(name: str) -> str:
    """A member's name is only ever shown. Nothing is written under it."""
    name = re.sub(r"[\x00-\x1f]", " ", storable(name)).replace("\\", "/")
    return name.removeprefix("./")[-_LONGEST_NAME:] or "unnamed"
