"""What the cells of a column look like."""

import re
from collections.abc import Callable, Iterable
from functools import cached_property
from itertools import pairwise

from dashboard.readers.dates import find_date, is_date

# What programs write for an empty cell.
NOTHING = frozenset({"NULL", "\\N", "nan", "NaN", "NaT", "<NA>", "#N/A"})
EMPTY_LIST = "[]"
_LOOKED_AT = 60
_NUMBER = re.compile(r"[-+#]?\d[\d\s,.]*")
_CODE = re.compile(r"\S*\d\S*|\d{1,3}(?:\s\d{3})+")
_URL = re.compile(r"(?:https?://|www\.|/)\S+")
_HOST = re.compile(r"(?:https?://)?[\w-]+(?:\.[\w-]+)*\.[a-z]{2,}/?", re.IGNORECASE)
_CLOCK = re.compile(r"\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[ap]\.?m\.?)?(?: ?[a-z]{1,4}| ?[+-][\d:]+)?", re.IGNORECASE)
_FLAG = re.compile(r"true|false|yes|no|да|нет|[tfyn01]", re.IGNORECASE)
# Unix times from 1998 to 2033. A column of user ids has others among them.
_UNIX_TIME = re.compile(r"(?:9\d{8}|1\d{9})(?:\d{3}|\d{6})?(?:\.\d+)?")
_SERIAL_TIME = re.compile(r"[34]\d{4}[.,]\d{3,}")


class Profile:
    """Each share is of the filled cells."""

    def __init__(self, cells: Iterable[str]) -> None:
        self.cells = [
            cell for written in cells if (cell := written.strip()) and cell not in NOTHING and cell != EMPTY_LIST
        ]
        self.some = self.cells[:: len(self.cells) // _LOOKED_AT + 1]

    def share(self, test: Callable[[str], object]) -> float:
        return sum(bool(test(cell)) for cell in self.some) / len(self.some) if self.some else 0

    @cached_property
    def is_numbers(self) -> bool:
        return self.share(_NUMBER.fullmatch) > 0.9

    @cached_property
    def is_codes(self) -> bool:
        """Ids such as "t1_ab3", and numbers."""
        return self.share(_CODE.fullmatch) > 0.8

    @cached_property
    def is_urls(self) -> bool:
        return self.share(_URL.fullmatch) > 0.8

    @cached_property
    def is_hosts(self) -> bool:
        return self.share(_HOST.fullmatch) > 0.8

    @cached_property
    def is_clocks(self) -> bool:
        return self.share(_CLOCK.fullmatch) > 0.8

    @cached_property
    def is_flags(self) -> bool:
        return self.share(_FLAG.fullmatch) > 0.9

    @cached_property
    def is_dates(self) -> bool:
        return self.share(is_date) > 0.5

    @cached_property
    def has_dates_inside(self) -> bool:
        """As in "Posted: 3 April 2019 #2"."""
        return not self.is_dates and self.length < 100 and self.share(find_date) > 0.8

    @cached_property
    def is_surely_dates(self) -> bool:
        """Without a name to say so."""
        if self.is_numbers and not self.share(lambda cell: cell.count(".") == 2):
            return self.share(_UNIX_TIME.fullmatch) > 0.95 or self.share(_SERIAL_TIME.fullmatch) > 0.8
        return self.is_dates

    @cached_property
    def is_words(self) -> bool:
        return bool(self.cells) and not (self.is_numbers or self.is_flags or self.is_urls or self.is_dates)

    @cached_property
    def is_names(self) -> bool:
        return self.is_words and self.words < 2.2 and self.length < 26 and not self.is_clocks

    @cached_property
    def is_prose(self) -> bool:
        return self.words >= 3 and self.length >= 15 and self.is_words

    @cached_property
    def words(self) -> float:
        return sum(len(cell[:2000].split()) for cell in self.some) / max(len(self.some), 1)

    @cached_property
    def length(self) -> float:
        return sum(map(len, self.cells)) / max(len(self.cells), 1)

    @cached_property
    def distinct(self) -> float:
        return len(set(self.cells)) / max(len(self.cells), 1)

    @cached_property
    def is_ordered(self) -> bool:
        """Mostly rising or mostly falling, as the ids of posts are and those of their authors are not."""
        steps = [(len(above), above) < (len(cell), cell) for above, cell in pairwise(self.cells)]
        return len(steps) < 30 or abs(sum(steps) / len(steps) - 0.5) > 0.15

    @cached_property
    def runs(self) -> float:
        """The share that repeat the cell above, as a thread's id or title does."""
        return sum(above == cell for above, cell in pairwise(self.cells)) / max(len(self.cells) - 1, 1)
