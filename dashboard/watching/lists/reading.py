"""What the readers of reference files fill in."""

import datetime
import re
from dataclasses import dataclass, field
from typing import NamedTuple

from dashboard.watching.selectors import read_selector
from extraction.errors import InputError

MOST_ENTRIES, MOST_ROUTES = 1_000_000, 2_000_000
_LONGEST_NAME = 200
_DATE = re.compile(r"(?<!\d)((?:19|20)\d\d)([-/.]?)(\d\d)\2(\d\d)(?!\d)")


class Entry(NamedTuple):
    path: str
    listed: str
    name: str


class Route(NamedTuple):
    """Addresses as `paths.number_of` counts them."""

    first: int
    last: int
    asn: str
    name: str


@dataclass
class Reading:
    format: str
    name: str = ""
    date: datetime.date | None = None
    entries: dict[Entry, None] = field(default_factory=dict)
    routes: list[Route] = field(default_factory=list)
    unread: int = 0
    first_unread: str = ""
    remarks: list[str] = field(default_factory=list)

    def add(self, written: str, name: str) -> bool:
        """Returns whether it is an identifier. A name or a number that may be several things accuses nobody."""
        selector = read_selector(written, certain=True)
        for path in selector.paths:
            self.entries[Entry(path, selector.value, name[:_LONGEST_NAME])] = None
        if len(self.entries) > MOST_ENTRIES:
            raise InputError(f"A list may hold {MOST_ENTRIES:,} entries at most. Load it in parts.")
        return bool(selector.paths)

    def skip(self, words: str) -> None:
        self.unread += 1
        self.first_unread = self.first_unread or words.strip()[:80]


def date_in(words: str) -> datetime.date | None:
    """The first that is written year first."""
    for year, _, month, day in _DATE.findall(words):
        try:
            return datetime.date(int(year), int(month), int(day))
        except ValueError:
            continue
    return None
