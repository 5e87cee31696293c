"""Matches patterns along a file that is too large to hold."""

import re
from collections.abc import Generator
from pathlib import Path

LONGEST_ROW = 64 * 1024**2
_CHUNK = 1024**2
# More than any statement has before its values.
_AHEAD = 64 * 1024
# Kept for patterns that look behind, and for a marker that two chunks share.
_BEHIND = 128

Pattern = re.Pattern[bytes]


class Window:
    """A file in `wide_encoding`, such as UTF-16, is seen as UTF-8, and offsets count the bytes of that."""

    def __init__(self, path: Path, wide_encoding: str, start: int = 0) -> None:
        self.chunks = _recoded(path, wide_encoding, start) if wide_encoding else _chunks(path, start)
        self.buffer, self.at, self.base, self.ended = b"", 0, start, False

    def close(self) -> None:
        self.chunks.close()

    @property
    def offset(self) -> int:
        return self.base + self.at

    def take(self, pattern: Pattern) -> re.Match[bytes] | None:
        """Steps over something short, if it comes next."""
        if len(self.buffer) - self.at < _AHEAD:
            self._grow()
        if match := pattern.match(self.buffer, self.at):
            self.at = match.end()
        return match

    def take_long(self, pattern: Pattern) -> re.Match[bytes] | None:
        """Steps over something that should come next, and reads on until it is whole."""
        while True:
            match = pattern.match(self.buffer, self.at)
            if (match and match.end() < len(self.buffer)) or not self._grow():
                if match:
                    self.at = match.end()
                return match

    def skip_past(self, marker: Pattern) -> bool:
        """False if the file ends first."""
        while not (match := marker.search(self.buffer, self.at)):
            self.at = max(self.at, len(self.buffer) - _BEHIND)
            if not self._grow():
                self.at = len(self.buffer)
                return False
        self.at = match.end()
        return True

    def _grow(self) -> bool:
        """Doubles what lies ahead, so that a long row is matched only a few times."""
        ahead = len(self.buffer) - self.at
        if self.ended or ahead >= LONGEST_ROW:
            return False
        dropped, wanted = max(self.at - _BEHIND, 0), max(min(ahead, LONGEST_ROW - ahead), _AHEAD)
        pieces = [self.buffer[dropped:]]
        self.buffer = b""
        for chunk in self.chunks:
            pieces.append(chunk)
            if (wanted := wanted - len(chunk)) <= 0:
                break
        else:
            self.ended = True
        self.buffer, self.at, self.base = b"".join(pieces), self.at - dropped, self.base + dropped
        return True


def _chunks(path: Path, start: int) -> Generator[bytes, None, None]:
    with path.open("rb") as file:
        file.seek(start)
        while chunk := file.read(_CHUNK):
            yield chunk


def _recoded(path: Path, encoding: str, start: int) -> Generator[bytes, None, None]:
    with path.open(encoding=encoding, errors="replace", newline="") as file:
        while chunk := file.read(_CHUNK).encode():
            yield chunk[start:]
            start = max(start - len(chunk), 0)
