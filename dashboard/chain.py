"""A file of JSON lines, each of which vouches for all before it.

A line is `{"entry": ..., "details": ..., "hash": ...}`. The hash is the SHA-256 of the hash before it and the entry.
The entry holds only a digest of the details, so that these can be erased and the chain still checked.
"""

import fcntl
import hashlib
import json
import mmap
import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO

Line = dict[str, Any]


def append(path: Path, entry: dict[str, Any], details: dict[str, Any]) -> None:
    # Without a salt, erased details could be found again by guessing.
    details = json.loads(json.dumps(details | {"salt": secrets.token_hex(8)}, default=str))
    with _locked(path) as file:
        end, last = _last_line(file)
        file.truncate(end)  # a power cut or a full disk may have left half a line
        entry = entry | {"number": last["entry"]["number"] + 1 if last else 1, "details": _digest("", details)}
        file.write(_encoded({"entry": entry, "details": details, "hash": _digest(last["hash"] if last else "", entry)}))


def newest_first(path: Path) -> Iterator[bytes]:
    """The lines as they are stored, so that a caller can skip most without parsing them."""
    if path.exists() and path.stat().st_size:
        with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as content:
            end = content.rfind(b"\n")
            while end > 0:
                start = content.rfind(b"\n", 0, end)
                yield content[start + 1 : end]
                end = start


def parsed(stored: bytes) -> Line | None:
    try:
        line: Line = json.loads(stored)
        return line if isinstance(line["entry"]["number"], int) and isinstance(line["hash"], str) else None
    except (ValueError, LookupError, TypeError):
        return None


def first_break(path: Path) -> int | None:
    """The number of the first line that was changed, inserted or follows a removed one."""
    before = ""
    with path.open("rb") as file:
        for number, stored in enumerate(file, 1):
            if not stored.endswith(b"\n"):
                break  # it is being written
            line = parsed(stored)
            if not line or line["hash"] != _digest(before, line["entry"]):
                return number
            if "details" in line and line["entry"].get("details") != _digest("", line["details"]):
                return number
            before = line["hash"]
    return None


def erase_details(path: Path) -> None:
    draft = path.with_suffix(".erasing")
    with _locked(path) as file, draft.open("wb") as erased:
        file.seek(0)
        for line in map(parsed, file):
            erased.write(_encoded({"entry": line["entry"], "hash": line["hash"]} if line else {}))
        erased.flush()
        os.fsync(erased.fileno())
        draft.replace(path)


@contextmanager
def _locked(path: Path) -> Iterator[BinaryIO]:
    path.parent.mkdir(mode=0o700, exist_ok=True)
    while True:
        with path.open("a+b") as file:
            fcntl.flock(file, fcntl.LOCK_EX)
            if os.fstat(file.fileno()).st_nlink:  # else it was replaced while this process waited
                yield file
                return


def _last_line(file: BinaryIO) -> tuple[int, Line | None]:
    """Where the whole lines end, and the last of them. After a damaged one the chain starts anew, and shows a break."""
    if not os.fstat(file.fileno()).st_size:
        return 0, None
    with mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as content:
        end = content.rfind(b"\n") + 1
        return end, parsed(content[content.rfind(b"\n", 0, max(end - 1, 0)) + 1 : end])


def _digest(before: str, value: object) -> str:
    return hashlib.sha256((before + json.dumps(value, sort_keys=True, separators=(",", ":"))).encode()).hexdigest()


def _encoded(line: Line) -> bytes:
    return json.dumps(line).encode() + b"\n"
