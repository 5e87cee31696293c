"""CSV, with any usual separator, and with or without a title above its header."""

import csv
import re
from collections import deque
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from dashboard.readers.columns import FIELDS, map_columns
from dashboard.readers.records import Rejected, Row, reject
from extraction.decoding import open_text, read_lines
from extraction.jsonl import LONGEST_TEXT

_SEPARATORS = ",;\t|"
_HEADER_WITHIN = 50
_LONGEST_HEADER = 20_000
_DATE_LIKE = re.compile(r"\d\D+\d+\D+\d|\d{4}")

# A post somewhat past the limit is still read whole, so that it is rejected as one row.
csv.field_size_limit(10 * LONGEST_TEXT)


def read_delimited(path: Path, encoding: str) -> Iterator[Row | Rejected] | None:
    with open_text(path, encoding) as file:
        for number, line in enumerate(islice(iter(lambda: file.readline(_LONGEST_HEADER), ""), _HEADER_WITHIN), 1):
            for separator in _SEPARATORS:
                headers = next(csv.reader([line.lstrip("\ufeff")], delimiter=separator), [])
                if positions := map_columns(headers):
                    return _rows(path, encoding, number, separator, headers, positions)
    return None


def _rows(
    path: Path, encoding: str, header_line: int, separator: str, headers: list[str], positions: dict[str, int]
) -> Iterator[Row | Rejected]:
    lines = _Lines(islice(enumerate(read_lines(path, encoding), 1), header_line, None))
    spaced = separator != "\t" and all(header.startswith(" ") for header in headers[1:])
    records = csv.reader(lines, delimiter=separator, skipinitialspace=spaced, strict=True)
    titles = list(map(str.strip, headers))
    in_broken_row = False
    while True:
        lines.taken.clear()
        try:
            cells = next(records)
        except StopIteration:
            return
        except csv.Error:
            number, line = lines.taken[0]
            cells = line.rstrip("\r\n").split(separator)
            # Programs that write tabs often never quote, so that a cell may simply begin with a quotation mark.
            if separator != "\t" or len(lines.taken) > 1 or len(cells) != len(headers) or line.count('"') % 2:
                in_broken_row = True
                yield reject(number, "A quotation mark is not closed, or stands alone inside a quoted cell.", line)
                lines.retake_all_but_first()
                continue
        number, line = lines.taken[0]
        if not any(map(str.strip, cells)) or list(map(str.strip, cells)) == titles:
            continue
        if len(cells) <= max(positions.values()) or any(map(str.strip, cells[len(headers) :])):
            yield reject(number, f"The row has {len(cells)} cells, but the header has {len(headers)}.", line)
            continue
        row = Row(number, *(cells[positions[field]] if field in positions else "" for field in FIELDS))
        # A line of the broken row's text may happen to have as many commas as a row.
        in_broken_row = in_broken_row and bool(row.date) and not _DATE_LIKE.search(row.date[:60])
        yield reject(number, "It seems to be a part of the broken row above it.", line) if in_broken_row else row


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
