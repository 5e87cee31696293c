"""The encoding of a database's text. It is judged from posts, titles and names, since blobs mislead a detector."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from tempfile import NamedTemporaryFile

from dashboard.readers.databases.forums import Forum
from dashboard.readers.garbling import garbling_of
from extraction.decoding import guess_encoding
from extraction.errors import InputError

_SAMPLED = {"posts": "text", "threads": "title", "users": "name"}
_SAMPLE_ROWS, _SAMPLE_VALUES, _SAMPLE_BYTES = 5000, 200, 1000
_ASCII = bytes(range(128))


class Decoder:
    def __init__(self, values: Iterable[bytes], encoding: str, declared: str) -> None:
        sample = [_telling_part(value) for value in values if not value.isascii()]
        self.encoding = encoding or _guess(sample, declared)
        # Russian forums often kept their text in latin1 columns.
        self.garbling = garbling_of(value.decode(self.encoding, "ignore") for value in sample)

    def __call__(self, value: bytes) -> str:
        text = value.decode(self.encoding, "surrogateescape")
        return self.garbling.restore(text) if self.garbling else text


def sample_of(forum: Forum) -> Iterator[bytes]:
    for role, field in _SAMPLED.items():
        if (part := forum.parts.get(role)) and field in part.columns:
            values = (record[0] for record in islice(part.read(field), _SAMPLE_ROWS) if not isinstance(record, str))
            yield from islice((value for value in values if not value.isascii()), _SAMPLE_VALUES)


def _telling_part(value: bytes) -> bytes:
    """From its first byte outside ASCII to a space, so that no character is cut in two."""
    start = len(value) - len(value.lstrip(_ASCII))
    end = value.find(b" ", start + _SAMPLE_BYTES)
    return value[max(start - 20, 0) : end if end > 0 else start + 10 * _SAMPLE_BYTES]


def _guess(sample: list[bytes], declared: str) -> str:
    if not sample:
        return declared or "utf-8"
    # A few damaged values must not turn all the others into nonsense.
    if 2 * sum(value.decode(errors="ignore").encode() == value for value in sample) > len(sample):
        return "utf-8"
    if declared not in ("", "cp1252"):  # which MySQL writes for bytes of any kind
        return declared
    with NamedTemporaryFile() as file, suppress(InputError):
        file.write(b"\n".join(sample))
        file.flush()
        return guess_encoding(Path(file.name))
    return "utf-8"
