"""The records of a CSV or TSV file."""

import csv
from collections import deque
from collections.abc import Iterator
from pathlib import Path

from dashboard.readers.records import Rejected, reject
from dashboard.readers.tables.dialects import Dialect
from dashboard.readers.tables.table import Record
from extraction.decoding import read_lines
from extraction.jsonl import LONGEST_TEXT

# A post somewhat past the limit is still read whole, so that it is rejected as one row.
csv.field_size_limit(10 * LONGEST_TEXT)


def read_records(path: Path, encoding: str, dialect: Dialect) -> Iterator[Record | Rejected]:
    lines = _Lines(enumerate(read_lines(path, encoding), 1))
    taken, records, width = lines.taken, dialect.reader(lines), 0
    while True:
        taken.clear()
        try:
            cells = next(records)
        except StopIteration:
            return
        except csv.Error:
            number, line = taken[0]
            cells = line.rstrip("\r\n").split(dialect.separator)
            # Programs that write tabs often never quote, so that a cell may simply begin with a quotation mark.
            is_tabbed = dialect.separator == "\t" and not dialect.resaved_with
            if not is_tabbed or len(taken) > 1 or len(cells) != width or line.count('"') % 2:
                yield reject(number, "A quotation mark is not closed, or stands alone inside a quoted cell.", line)
                lines.retake_all_but_first()
                continue
        number, line = taken[0]
        width = len(cells)
        if number > 1 or not line.lstrip('"').lower().startswith("sep="):
            yield number, cells


class _Lines:
    """Numbered lines that can be taken again, so that one open quotation mark does not swallow the rows after it."""

    def __init__(self, numbered: Iterator[tuple[int, str]]) -> None:
        self.numbered = numbered
        self.taken: list[tuple[int, str]] = []
        self.again: deque[tuple[int, str]] = deque()
        self.retaken_up_to = 0

    def __iter__(self) -> "_Lines":
        return self

    def __next__(self) -> str:
        self.taken.append(self.again.popleft() if self.again else next(self.numbered))
        return self.taken[-1][1]

    def retake_all_but_first(self) -> None:
        # Each line is retaken once at most, which keeps the reading linear.
        self.again.extendleft(reversed([line for line in self.taken[1:] if line[0] > self.retaken_up_to]))
        self.retaken_up_to = max(self.retaken_up_to, self.taken[-1][0])
