"""A JSON file of any size as documents that fit in memory."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple, TextIO

from dashboard.readers.records import Rejected, reject
from dashboard.readers.structured.documents import DEEPEST, TOO_DEEP, Document, after_gap, decode, is_column
from extraction.decoding import open_text
from extraction.errors import InputError

# In characters: what is read at once, what is decoded at once, and what may be held of a value that cannot be split.
_CHUNK, _WHOLE, _HELD = 256 * 1024, 4 * 1024**2, 100 * 1024**2
_MARGIN = 4096
_ENTERED = object()


def split_documents(path: Path, encoding: str) -> Iterator[Document | Rejected]:
    """A large value comes as several documents of its shape, each with the next of its members.

    They share the objects that are still open, so each must be used before the next is asked for.
    """
    with open_text(path, encoding) as file:
        yield from _Splitter(file).documents()


class _Open(NamedTuple):
    value: Any
    start: int


class _Splitter:
    """Hands each value to the json module whole, and steps inside only those that are too large or are damaged."""

    def __init__(self, file: TextIO) -> None:
        self.file = file
        self.text, self.at, self.dropped, self.lines = "", 0, 0, 0
        self.ended = False
        self.open: list[_Open] = []
        self.split_at = 0

    def documents(self) -> Iterator[Document | Rejected]:
        try:
            while mark := self._peek():
                if mark in "]}" and self.open:
                    self.at += 1
                    value = self.open.pop().value
                elif (value := self._member()) is _ENTERED:
                    continue
                if not self.open:
                    yield Document(0, value)
                elif self._is_time_to_split(value):
                    yield Document(0, self.open[0].value)
                    self._forget_finished()
            if not self.open:
                return
        except ValueError:
            pass
        yield from self._what_is_whole()

    def _member(self) -> Any:
        parent = self.open[-1].value if self.open else []
        key = self._value() if isinstance(parent, dict) else ""
        if not isinstance(key, str):
            raise ValueError(key)
        mark = self._peek()
        entered = mark == "[" and not self.open
        if not entered:
            try:
                value = self._value()
            except (ValueError, RecursionError):
                if mark not in ("[", "{"):
                    raise
                entered = True
        if entered:
            if len(self.open) >= DEEPEST:
                raise InputError(TOO_DEEP)
            value = [] if mark == "[" else {}
            self.open.append(_Open(value, self.dropped + self.at))
            self.at += 1
        if isinstance(parent, dict):
            parent[key] = value
        else:
            parent.append(value)
        return _ENTERED if entered else value

    def _value(self) -> Any:
        most = _WHOLE if self.text[self.at : self.at + 1] != '"' else _HELD
        while True:
            try:
                value, self.at = decode(self.text, self.at)
            except json.JSONDecodeError as error:
                cut = error.pos > len(self.text) - 10 or error.msg.startswith("Unterminated")
                if not cut or self.ended or len(self.text) - self.at >= most:
                    raise
                self._read(max(_CHUNK, 3 * (len(self.text) - self.at)))
            else:
                return value

    def _peek(self) -> str:
        """The next character that means something. Enough follows it that no number is cut."""
        while True:
            end = after_gap(self.text, self.at)
            if self.ended or len(self.text) - end > _MARGIN:
                self.at = end
                return self.text[end : end + 1]
            if end - self.at > _MARGIN:
                self.at = end
            self._read(_CHUNK)

    def _read(self, size: int) -> None:
        self.lines += self.text.count("\n", 0, self.at)
        self.dropped += self.at
        more = self.file.read(size)
        self.text, self.at, self.ended = self.text[self.at :] + more, 0, not more
        if self.open and self.dropped - max(self.split_at, self.open[0].start) > _HELD:
            raise InputError("The JSON holds more than 100 MB that cannot be read in parts. Save one post a line.")

    def _is_time_to_split(self, value: Any) -> bool:
        parent, start = self.open[-1]
        if self.dropped + self.at - max(start, self.split_at) < _CHUNK or not isinstance(value, dict | list):
            return False
        return isinstance(parent, list) or not is_column(value)

    def _forget_finished(self) -> None:
        self.split_at = self.dropped + self.at
        for (parent, _), (child, _) in zip(self.open, [*self.open[1:], _Open(None, 0)], strict=True):
            if isinstance(parent, list):
                parent[:] = [] if child is None else [child]
                continue
            for key, value in list(parent.items()):
                if value is not child and isinstance(value, dict | list) and not is_column(value):
                    del parent[key]

    def _what_is_whole(self) -> Iterator[Document | Rejected]:
        line = self.lines + self.text.count("\n", 0, self.at) + 1
        rest = self.text[self.at : self.at + 200]
        # The innermost object is a post that may have lost its author, unless it holds whole posts itself.
        while self.open and not _holds_records(self.open[-1].value):
            self.open.pop()
            if self.open:
                parent = self.open[-1].value
                parent.pop(
                    next(key for key in reversed(parent) if isinstance(key, str)) if isinstance(parent, dict) else -1
                )
        if self.open:
            yield Document(0, self.open[0].value)
        yield reject(0, f"The JSON is cut short or damaged on line {line:,}. Nothing after that was read.", rest)


def _holds_records(value: Any) -> bool:
    if isinstance(value, list):
        return not is_column(value)
    keyed = any(isinstance(key, str) and any(map(str.isdigit, key)) for key in value)
    return any(isinstance(one, dict) and keyed for one in value.values())
