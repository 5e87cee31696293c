"""What every reader is given."""

from collections.abc import Mapping
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from pathlib import Path

from dashboard.readers.lookup import Lookup
from extraction.decoding import guess_encoding
from extraction.errors import InputError

_HEAD_BYTES = 256 * 1024


class NotText(InputError):
    """A reader that needs text cannot tell what the file is. One that goes by bytes still may."""


@dataclass(frozen=True)
class Options:
    """What a person has chosen. An empty one is left to the readers."""

    # A key of `formats.READERS`.
    format: str = ""
    encoding: str = ""
    # For a field of a post, one of `Contents.columns`, or "" to leave the field empty.
    columns: Mapping[str, str] = field(default_factory=dict)
    date_order: str = ""
    time_zone: str = ""
    captured: datetime | None = None


@dataclass(frozen=True)
class File:
    """An upload, or an unpacked member of one."""

    path: Path
    name: str
    options: Options = field(default_factory=Options)
    # Whether only its beginning is at `path`.
    cut: bool = False
    # What readers have noted of the earlier files of its upload, one value a key.
    notes: Lookup | None = None

    def open_notes(self) -> AbstractContextManager[Lookup]:
        return nullcontext(self.notes) if self.notes else Lookup(1)

    @cached_property
    def head(self) -> bytes:
        with self.path.open("rb") as file:
            return file.read(_HEAD_BYTES)

    @cached_property
    def encoding(self) -> str:
        try:
            return self.options.encoding or guess_encoding(self.path)
        except InputError as error:
            raise NotText(str(error)) from None

    @cached_property
    def opening(self) -> str:
        """The head as text, without a byte order mark."""
        return self.head.decode(self.encoding, "replace").lstrip("\ufeff")
