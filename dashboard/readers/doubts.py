"""When a detector's choice among the one-byte encodings is not to be trusted."""

import re

from dashboard.readers.records import Question
from extraction.decoding import foreign_bytes, likelihood

_A_FEW_WORDS, _SAMPLE_WORDS = 40, 200
# Each has its capitals where the other has its small letters, and a detector expects small ones.
_OPPOSITE = {"cp1251": "koi8-r", "koi8-r": "cp1251"}
# The bytes of attachments in a dump read like anything.
_BLOB = re.compile(rb"[\x01-\x08]")
_FOREIGN_WORD = re.compile(rb"[\xc0-\xff]{2,40}")
# Accents stand among plain letters. A word without any may as well be Russian.
_MAY_BE_RUSSIAN = re.compile(rb"(?<![A-Za-z\xc0-\xff])(?:[\xc0-\xff]++|[\x80-\x90\xa1-\xaf][\xa1-\xaf]++)(?![A-Za-z])")


def encoding_doubt(head: bytes, found: str) -> Question | None:
    if found not in ("cp866", "cp1252", *_OPPOSITE):
        return None
    unusual = found != "cp1251" and (found != "cp1252" or _MAY_BE_RUSSIAN.search(head))
    if unusual and 0 < foreign_bytes(head) < _A_FEW_WORDS:
        return Question("encoding", f"The file has too few Russian letters to tell whether it is {found} or cp1251.")
    if (other := _OPPOSITE.get(found)) and not _BLOB.search(head):
        words = b" ".join(_FOREIGN_WORD.findall(head)[:_SAMPLE_WORDS])
        if words and likelihood(words.decode(other).lower().encode(other), other) > likelihood(words, found):
            return Question("encoding", f"The file may be {found}, or else {other} written in capitals.")
    return None
