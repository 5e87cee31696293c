"""Finds the reader of a file, and applies what was chosen for earlier files of its source."""

import io
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace

from dashboard.readers.columns import FIELDS
from dashboard.readers.dates import zone_named
from dashboard.readers.doubts import encoding_doubt
from dashboard.readers.files import File, NotText, Options
from dashboard.readers.formats import READERS
from dashboard.readers.records import Contents, Question
from extraction.decoding import foreign_bytes
from extraction.errors import InputError

MAPPABLE = tuple(dict.fromkeys([*FIELDS, "translation"]))
# With fewer bytes outside ASCII, a detector's choice among one-byte encodings is a guess.
_TELLING_BYTES = 200
# A page declares its encoding, which settles what a few letters cannot.
_DECLARING = ("page", "web-archive")


@dataclass(frozen=True)
class Remembered:
    """A person's choices for a source. They settle doubts, and yield to what a file proves."""

    format: str = ""
    encoding: str = ""
    columns: dict[str, str] = field(default_factory=dict)
    date_order: str = ""
    time_zone: str = ""
    # Of the file for which the format and columns were chosen.
    shape: list[str] = field(default_factory=list)


# By the name of a source.
Recall = Callable[[str], Remembered]


def check_options(options: Options) -> None:
    if options.format and options.format not in READERS:
        raise InputError(f"There is no format named {options.format!r}. Choose one of {', '.join(READERS)}.")
    if unknown := [name for name in options.columns if name not in MAPPABLE]:
        raise InputError(f"A post has no field named {unknown[0]!r}. Choose one of {', '.join(MAPPABLE)}.")
    if options.time_zone:
        zone_named(options.time_zone)
    try:
        io.TextIOWrapper(io.BytesIO(), options.encoding or "utf-8")
    except (LookupError, ValueError):
        raise InputError(
            f"There is no encoding named {options.encoding!r}. Try utf-8, cp1251, koi8-r or utf-16."
        ) from None


def open_file(file: File) -> tuple[str, Contents]:
    """The name of its format, and its contents."""
    if not file.head:
        raise InputError("The file is empty.")
    if chosen := file.options.format:
        if contents := READERS[chosen](file):
            return chosen, contents
        raise InputError(f"The file cannot be read as {chosen}. Leave the format to be detected.")
    not_text = None
    for name, reader in READERS.items():
        try:
            if contents := reader(file):
                return name, contents
        except NotText as error:  # as is a dump that begins with its attachments
            not_text = error
    raise not_text or InputError(
        "This is no forum export that Hostscope reads: no table, JSON, XML, database, chat or saved page with posts. "
        f"A table may have the columns {', '.join(FIELDS)}."
    )


def shape_of(contents: Contents) -> list[str]:
    return list(contents.columns) or [contents.description]


def as_remembered(file: File, format: str, contents: Contents, remembered: Remembered) -> tuple[str, Contents]:
    found, earlier = contents.encoding, remembered.encoding
    doubt = None
    if earlier and not file.options.encoding and _is_one_byte(found) and _is_one_byte(earlier) and found != earlier:
        if foreign_bytes(file.head) < _TELLING_BYTES:
            file = replace(file, options=replace(file.options, encoding=earlier))
            format, contents = open_file(file)
        else:
            doubt = Question("encoding", f"This file looks like {found}, but {earlier} was chosen for its source.")
    elif not (earlier or file.options.encoding or (format in _DECLARING and found == "cp1252")):
        doubt = encoding_doubt(file.head, found)
    if (remembered.columns or remembered.format) and not (file.options.columns or file.options.format):
        with suppress(InputError):  # it lacks those columns
            options = replace(file.options, format=remembered.format, columns=remembered.columns)
            other_format, other = open_file(replace(file, options=options))
            if shape_of(other) == remembered.shape:
                format, contents = other_format, other
    if doubt:
        contents.questions.append(doubt)
    return format, contents


def _is_one_byte(encoding: str) -> bool:
    return bool(encoding) and not encoding.lower().startswith("utf")
