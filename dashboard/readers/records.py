"""What every reader yields."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

from extraction.decoding import storable

# What a spreadsheet's cell holds.
_EXCERPT = 32_000
# As crypt, phpass, bcrypt and Argon2 write them, and bare MD5 and SHA digests.
_PASSWORD_HASH = re.compile(
    r"\$(?:argon2\w*\$[\w=,$]{1,40}|[1256HP][abxy]?)\$[\w$./+=]{20,}|\b(?:[\da-fA-F]{32}|[\da-fA-F]{40}|[\da-fA-F]{64})\b"
)


class Row(NamedTuple):
    """A post as its file spells it. Unknown fields are empty."""

    # Its line, or its number among the file's posts where lines mean nothing.
    line: int
    post_id: str = ""
    thread_id: str = ""
    thread_title: str = ""
    author: str = ""
    date: str = ""
    # With its quotes, signature and link targets, as BB-code or HTML that the cleaner knows.
    text: str = ""
    translation: str = ""
    # Further facts by their English names, such as a listing's price and category.
    facts: tuple[tuple[str, str], ...] = ()
    # Whether it opens its thread. None when the file does not show it.
    opens: bool | None = None
    # Where one file holds several sites or pages: the row's own, in place of those of its `Contents`.
    site: str = ""
    captured: datetime | None = None


class PostRecord(NamedTuple):
    line: int
    post_id: str
    thread_id: str
    thread_title: str
    author: str
    date: datetime | None
    body: str
    translation: str = ""
    facts: tuple[tuple[str, str], ...] = ()
    opens: bool | None = None
    source: str = ""
    # Its place in `Export.members`.
    member: int = 0
    captured: datetime | None = None
    written_date: str = ""


class Rejected(NamedTuple):
    line: int
    reason: str
    excerpt: str
    # In the order of `columns.FIELDS`, where the row could be taken apart.
    cells: tuple[str, ...] = ()
    member: int = 0


def reject(line: int, reason: str, content: str) -> Rejected:
    return Rejected(line, reason, _PASSWORD_HASH.sub("[hash]", excerpt_of(content)))


def excerpt_of(content: str) -> str:
    return storable(content[:_EXCERPT])


class Question(NamedTuple):
    """A guess that may be wrong. Nothing is stored until a person has set the option."""

    option: str
    why: str


@dataclass
class Contents:
    """What a reader makes of a file. It may complete the fields as it yields the rows."""

    # For people, such as "phpBB 3 database (MySQL dump)".
    description: str
    rows: Iterator[Row | Rejected]
    encoding: str = ""
    # The site or chat that the file names.
    site: str = ""
    # When the file says that it was saved. "Yesterday" is counted from it.
    captured: datetime | None = None
    # What the file shows of its dates other than by their digits, such as its engine's habit or "All times are UTC+3".
    date_order: str = ""
    time_zone: str = ""
    # The columns or keys to choose from, and the one taken for each field of a post.
    columns: list[str] = field(default_factory=list)
    mapping: Mapping[str, str] = field(default_factory=dict)
    questions: list[Question] = field(default_factory=list)
