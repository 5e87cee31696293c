"""Bytes to text."""

import re
from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Iterator
from pathlib import Path
from typing import TextIO

import chardet

from extraction.errors import InputError

_SAMPLE_BYTES = 200_000
_CHUNK_BYTES = 1_000_000
_LONGEST_LINE = 20_000_000
# What exports of Russian and English forums come in. A short list keeps cp1251 from being taken for MacCyrillic.
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1251", "koi8-r", "cp866", "cp1252")
_CYRILLIC = ("cp1251", "koi8-r", "cp866")
# With fewer outside ASCII, the detector's choice among one-byte encodings is a guess.
FEW_BYTES = 12
_TELLING_BYTES = 5000
_ASCII = bytes(range(128))
_RUSSIAN_WORD = re.compile(rb"(?<![A-Za-z\x80-\xff])[\xa8\xb8\xb9\xc0-\xff]++(?![A-Za-z])|[\x80-\xff]{3}")
_HIGH = re.compile(rb"[\x80-\xff]+")
# Training data may be in any language that a paper was measured on.
CHINESE = ("gb18030", "big5hkscs")
# How `open_text` leaves a byte that the encoding cannot read.
UNDECODED = re.compile("[\udc80-\udcff]")
_CONTROL = re.compile(rb"[\0-\x08\x0e-\x19]")
_BEYOND_ASCII = re.compile(rb"[\x80-\xff]++(?:[ -~]{1,20}+[\x80-\xff]++)*+[a-z]{0,10}+")
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")


def guess_encoding(path: Path, also: tuple[str, ...] = ()) -> str:
    if not (sample := _sample(path)):
        return "utf-8"
    if not (encoding := likeliest_encoding(sample, _ENCODINGS + also)):
        raise InputError("This is not a text file.")
    return encoding


def likeliest_encoding(sample: bytes, among: tuple[str, ...]) -> str:
    """Empty for what is no text."""
    found = chardet.detect(sample, max_bytes=_SAMPLE_BYTES, include_encodings=among, compat_names=False)["encoding"]
    is_short = foreign_bytes(sample) < FEW_BYTES
    if found in (*_CYRILLIC, "cp1252") and is_short:
        # An accent or a quotation mark stands in a Latin word, and a Russian letter does not.
        if not _RUSSIAN_WORD.search(sample):
            return "cp1252"
        found = "cp1251" if found == "cp1252" else found
    # The capitals of each of these two are the small letters of the other, and the detector expects small ones.
    if found in _CYRILLIC[:2]:
        words = (sample if is_short else b" ".join(_HIGH.findall(sample)))[:_TELLING_BYTES]
        usual, rare = (_as_russian(words.decode(encoding, "replace")) for encoding in _CYRILLIC[:2])
        return "koi8-r" if rare > usual * (1.5 if is_short else 1) else "cp1251"
    return found or ""


def foreign_bytes(data: bytes) -> int:
    return len(data.translate(None, _ASCII))


def _as_russian(text: str) -> float:
    lowered = text.lower().encode("cp1251", "replace")
    return chardet.detect(lowered, include_encodings=["cp1251"], no_match_encoding="cp1251")["confidence"]


def _sample(path: Path) -> bytes:
    """What tells encodings apart: the words outside ASCII, however few they are and however late they come."""
    words: list[bytes] = []
    with path.open("rb") as file:
        head = file.read(_SAMPLE_BYTES)
        if (
            head.startswith((BOM_UTF8, BOM_UTF16_LE, BOM_UTF16_BE))
            or len(_CONTROL.findall(head, 0, 20_000)) > 2 + len(head[:20_000]) / 100
        ):
            return head
        file.seek(0)
        size = 0
        while size < _SAMPLE_BYTES / 4 and (chunk := file.read(_CHUNK_BYTES)):
            for found in () if chunk.isascii() else _BEYOND_ASCII.finditer(chunk):
                words.append(
                    chunk[max(0, found.start() - 10) : found.start()]
                    .rpartition(b" ")[2]
                    .decode("ascii", "ignore")
                    .encode()
                    + found[0]
                )
                if (size := size + len(words[-1])) > _SAMPLE_BYTES:
                    break
    # A few damaged words do not make a UTF-8 file something else.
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
