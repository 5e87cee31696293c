"""What every reader yields."""

from collections.abc import Callable, Iterator
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from extraction.decoding import storable

_EXCERPT = 200


class Row(NamedTuple):
    """A post as its file spells it. Unknown fields are empty."""

    line: int
    post_id: str = ""
    thread_id: str = ""
    thread_title: str = ""
    author: str = ""
    date: str = ""
    text: str = ""


class PostRecord(NamedTuple):
    line: int
    post_id: str
    thread_id: str
    thread_title: str
    author: str
    date: datetime | None
    body: str


class Rejected(NamedTuple):
    line: int
    reason: str
    excerpt: str
    # A post that is whole but for its text, such as one that was only an image. It still has a place in its thread.
    textless: PostRecord | None = None


def reject(line: int, reason: str, content: str) -> Rejected:
    return Rejected(line, reason, storable(content[:_EXCERPT]))


# Takes the file and its encoding. Returns None, having read only its head, when the file is not of this format.
Reader = Callable[[Path, str], Iterator[Row | Rejected] | None]
