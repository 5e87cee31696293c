"""Bytes to text."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import TextIO

import chardet

from extraction.errors import InputError

_SAMPLE_BYTES = 4_000_000
_LONGEST_LINE = 20_000_000
# What exports of Russian and English forums come in. A short list keeps cp1251 from being taken for MacCyrillic.
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1251", "koi8-r", "cp866", "cp1252")
# Training data may be in any language that a paper was measured on.
CHINESE = ("gb18030", "big5hkscs")
# How `open_text` leaves a byte that the encoding cannot read.
UNDECODED = re.compile("[\udc80-\udcff]")
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")


def guess_encoding(path: Path, also: tuple[str, ...] = ()) -> str:
    with path.open("rb") as file:
        sample = file.read(_SAMPLE_BYTES)
    found = chardet.detect(sample, max_bytes=_SAMPLE_BYTES, include_encodings=_ENCODINGS + also, compat_names=False)
    if not (encoding := found["encoding"]):
        raise InputError("This is not a text file.")
    return encoding


def open_text(path: Path, encoding: str) -> TextIO:
    return path.open(encoding=encoding, errors="surrogateescape", newline="")


def read_lines(path: Path, encoding: str) -> Iterator[str]:
    with open_text(path, encoding) as file:
        while line := file.readline(_LONGEST_LINE):
            if len(line) == _LONGEST_LINE:
                raise InputError(f"A line is longer than {_LONGEST_LINE:,} characters. Give one post a line.")
            yield line


def storable(text: str) -> str:
    """PostgreSQL cannot hold NUL, nor UTF-8 half a surrogate pair. One character stands for each, so offsets hold."""
    return _UNSTORABLE.sub("\ufffd", text)
