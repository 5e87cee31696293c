"""Bytes to text."""

import re
from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Iterator
from pathlib import Path
from typing import TextIO

import chardet

from extraction.errors import InputError

_SAMPLE_BYTES = 200_000
_SAMPLE_WORDS = 3000
_LONGEST_LINE = 20_000_000
# What exports of Russian and English forums come in. A short list keeps cp1251 from being taken for MacCyrillic.
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1251", "koi8-r", "cp866", "cp1252")
# Training data may be in any language that a paper was measured on.
CHINESE = ("gb18030", "big5hkscs")
# How `open_text` leaves a byte that the encoding cannot read.
UNDECODED = re.compile("[\udc80-\udcff]")
_CONTROL = re.compile(rb"[\0-\x08\x0e-\x19]")
_ASCII = bytes(range(128))
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")


def guess_encoding(path: Path, also: tuple[str, ...] = ()) -> str:
    if not (sample := _sample(path)):
        return "utf-8"
    if not (encoding := likeliest_encoding(sample, _ENCODINGS + also)):
        raise InputError("This is not a text file.")
    return encoding


def likeliest_encoding(sample: bytes, among: tuple[str, ...]) -> str:
    """Empty for what is no text."""
    return _detect(sample, among)[0]


def likelihood(sample: bytes, encoding: str) -> float:
    """How much it reads like a language in that encoding, from 0 to 1."""
    found, confidence = _detect(sample, (encoding, "cp1252"))
    return confidence if found == encoding else 0


def _detect(sample: bytes, among: tuple[str, ...]) -> tuple[str, float]:
    found = chardet.detect(sample, max_bytes=_SAMPLE_BYTES, include_encodings=among, compat_names=False)
    return found["encoding"] or "", found["confidence"]


def foreign_bytes(data: bytes) -> int:
    return len(data.translate(None, _ASCII))


def _sample(path: Path) -> bytes:
    """The words outside ASCII, however late they come: an English forum may have its first Russian post at the end."""
    words: list[bytes] = []
    with path.open("rb") as file:
        chunk = file.read(_SAMPLE_BYTES) + file.readline(_SAMPLE_BYTES)
        if (
            chunk.startswith((BOM_UTF8, BOM_UTF16_LE, BOM_UTF16_BE))
            or len(_CONTROL.findall(chunk)) > 2 + len(chunk) / 100
        ):
            return chunk
        while chunk and len(words) < _SAMPLE_WORDS:
            words += [] if chunk.isascii() else [word for word in chunk.split() if not word.isascii()]
            chunk = file.read(_SAMPLE_BYTES) + file.readline(_SAMPLE_BYTES)
    # Forums cut titles in mid-letter, and such words say nothing of the rest.
    whole = [word for word in words if word.decode(errors="ignore").encode() == word]
    return _CONTROL.sub(b"", b" ".join(whole if len(whole) > 0.75 * len(words) else words))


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
    return _UNSTORABLE.sub("\ufffd", text) if "\0" in text or has_surrogates(text) else text


def has_surrogates(text: str) -> bool:
    """Several times quicker than a search for them."""
    try:
        text.encode()
    except UnicodeEncodeError:
        return True
    return False
