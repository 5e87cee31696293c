"""Which encoding a page is in. Its bytes count for more than its declaration, which an editor leaves as it was."""

import codecs
import re

from extraction.decoding import foreign_bytes, likeliest_encoding

_DECLARED = re.compile(rb"<meta[^<>]{0,200}?charset\s*=\s*[\"']?([\w-]{3,20})", re.IGNORECASE)
_FOREIGN_WORDS = re.compile(rb"(?<=[>\"])[^<>\"\x80-\xff]*+[\x80-\xff][^<>\"]*+")
_RUN = re.compile(rb"([\x80-\xff])(?!\1)[\x80-\xff]{2}")
# Below this a detector only guesses.
_TELLING_BYTES = 40
_SAMPLE_BYTES = 10_000
_USUAL = ("cp1251", "koi8-r", "cp866", "cp1252")
# Those that a page may truly declare. Browsers read Latin-1 as Windows-1252.
_DECLARABLE = {f"cp{number}" for number in (866, 874, *range(1250, 1259))} | {
    "koi8-r",
    "koi8-u",
    "iso8859-2",
    "iso8859-5",
}
_DECLARABLE |= {"iso8859-7", "iso8859-9", "iso8859-15", "gb18030", "euc_jp"}
_WIDER = {"iso8859-1": "cp1252", "gb2312": "gb18030", "gbk": "gb18030"}


def page_encoding(data: bytes, announced: str = "") -> str:
    """`announced` is what the server said."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    if b"\0" in data[:2]:
        return "utf-16-le" if data[0] else "utf-16-be"
    foreign = foreign_bytes(data)
    # A title that the forum cut in mid-letter does not make a page any less UTF-8.
    if 10 * (len(data) - len(data.decode("utf-8", "ignore").encode())) <= foreign:
        return "utf-8"
    meta = _DECLARED.search(data, 0, 100_000)
    declared = _known(announced) or _known(meta[1].decode() if meta else "")
    if declared and foreign < _TELLING_BYTES:
        return declared
    # Accents and no-break spaces come singly, and a Cyrillic word as a run.
    if not _RUN.search(data):
        return declared or "cp1252"
    sample = b" ".join(_FOREIGN_WORDS.findall(data))[:_SAMPLE_BYTES]
    return likeliest_encoding(sample, (*_USUAL, declared or "cp1252")) or declared or "cp1252"


def _known(label: str) -> str:
    try:
        name = codecs.lookup(label).name
    except (LookupError, ValueError):
        return ""
    return _WIDER.get(name) or (name if name in _DECLARABLE else "")
