"""Text that was read in the wrong encoding before it was exported, such as "Õîñòèíã", "Ð¥Ð¾Ñ" or "РҐРѕСЃ"."""

import codecs
import re
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from extraction.decoding import foreign_bytes

_SAMPLE_CHARACTERS = 1000


class Garbling(NamedTuple):
    true: str
    taken_for: str
    # The bytes that give it away.
    telling: re.Pattern[bytes]

    def __str__(self) -> str:
        return f"{self.true} text stored as {self.taken_for}"

    def restore(self, text: str) -> str:
        """A text that cannot have come about in this way is left as it is."""
        try:
            return text if text.isascii() else _as_bytes(text, self.taken_for).decode(self.true) or text
        except UnicodeDecodeError:
            return text


_GARBLINGS = (
    Garbling("utf-8", "latin1", re.compile(rb"[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}|\xf0[\x80-\xbf]{3}")),
    # No Western language has a word of accented letters alone.
    Garbling("cp1251", "latin1", re.compile(rb"([\xc0-\xff])(?!\1{3})[\xb8\xc0-\xff]{3,}")),
    Garbling("utf-8", "cp1251", re.compile(rb"(?:[\xd0\xd1][\x80-\xbf]){2,}")),
)


def garbling_of(texts: Iterable[str]) -> Garbling | None:
    sample = [text[:_SAMPLE_CHARACTERS] for text in texts if not text.isascii()]
    for garbling in _GARBLINGS if sample else ():
        data = b" ".join(_as_bytes(text, garbling.taken_for) for text in sample)
        if 2 * foreign_bytes(garbling.telling.sub(b"", data)) < foreign_bytes(data):
            return garbling
    return None


def _as_bytes(text: str, encoding: str) -> bytes:
    try:
        return codecs.charmap_encode(text, "strict", _characters(encoding))[0]
    except UnicodeEncodeError:
        return b""


@cache
def _characters(encoding: str) -> dict[int, int]:
    """MySQL's latin1 is Windows-1252. Both it and Windows give every byte a character."""
    page = "cp1252" if encoding == "latin1" else encoding
    controls = {byte: byte for byte in range(0xA0)}
    return controls | {ord(one): byte for byte in range(256) if (one := bytes([byte]).decode(page, "ignore"))}
