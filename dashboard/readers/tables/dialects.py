"""How a delimited file separates and quotes its cells."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from dashboard.readers.tables.header import known_names

_SEPARATORS = ",;\t|^~\x1f\x01"
_SPREADSHEETS = ";,\t"
_QUOTED_LINE = re.compile(r'\n"[^"\n]*+""(?:[^"\n]|"")*+"\r?\n')
_DECLARED = re.compile(r'"?sep=(.)"?[,;\t]*\r?$', re.IGNORECASE | re.MULTILINE)
_ROWS_TRIED = 200
_ESCAPE = re.compile(r"\\(.)", re.DOTALL)


class Dialect(NamedTuple):
    separator: str
    quote: str = '"'
    backslashes: bool = False
    # Whether a space follows each separator.
    spaced: bool = False
    # The separator with which a spreadsheet wrongly opened the file, and saved each line as a row.
    resaved_with: str = ""

    def reader(self, lines: Iterable[str]) -> Iterator[list[str]]:
        if self.resaved_with:
            lines = map(self._as_it_was, csv.reader(lines, delimiter=self.resaved_with, strict=True))
        return csv.reader(
            map(self._keeping_letters, lines) if self.backslashes else lines,
            delimiter=self.separator,
            quotechar=self.quote or None,
            quoting=csv.QUOTE_MINIMAL if self.quote else csv.QUOTE_NONE,
            escapechar="\\" if self.backslashes else None,
            skipinitialspace=self.spaced,
            strict=True,
        )

    def _as_it_was(self, cells: list[str]) -> str:
        """The spreadsheet cut the line at its own separator, and filled it up to the widest."""
        return self.resaved_with.join(cells).rstrip(self.resaved_with * (self.resaved_with != self.separator)) + "\n"

    def _keeping_letters(self, line: str) -> str:
        """The csv module would make "n" of "\\n"."""
        return _ESCAPE.sub(lambda escape: "\\" * escape[1].isalnum() + escape[0], line) if "\\" in line else line


def find_dialect(opening: str) -> Dialect | None:
    """The one that gives a known header, or else the most rows of one width. None for what is no table."""
    declared = _DECLARED.match(opening)
    separators = (
        declared[1] if declared and declared[1] not in "\"'\\\r" else [one for one in _SEPARATORS if one in opening]
    )
    scores = {dialect: _score(opening, dialect) for separator in separators for dialect in _styles(opening, separator)}
    best = max(scores, key=lambda dialect: scores[dialect], default=None)
    if resaved := _resaved(opening, scores[best] if best else (0, 0, 0)):
        return resaved
    if best and (scores[best][0] or scores[best][1] >= 0.6):
        return best
    # A single column, under its name.
    return Dialect(",") if known_names(re.split("[\r\n]", opening.lstrip(), maxsplit=1)[:1]) else None


def _resaved(opening: str, rival: tuple[int, float, int]) -> Dialect | None:
    """Such a file has its whole header in the first cell."""
    first = opening[:5000].partition("\n")[0].rstrip("\r")
    for outer in _SPREADSHEETS:
        header = next(csv.reader([first.replace("\r", "")], delimiter=outer), [])
        # Were no line quoted or filled up, it would be as it was.
        if not header or any(header[1:]) or not (header[1:] or first.startswith('"') or _QUOTED_LINE.search(opening)):
            continue
        for separator in filter(header[0].__contains__, _SEPARATORS):
            dialect = Dialect(separator, resaved_with=outer)
            names, share, _ = _score(opening, dialect)
            if names and ((names, share) > rival[:2] or (header[1:] and (names, share) == rival[:2])):
                return dialect
    return None


def _styles(opening: str, separator: str) -> Iterator[Dialect]:
    """The likelier first, as it wins a tie."""
    start = opening[:20_000]
    first = next((line for line in start.splitlines() if line.count(separator) > 1), start.partition("\n")[0])
    spaced = separator != "\t" and 0 < first.count(separator) == first.count(f"{separator} ")
    quotes = ['"']
    if start.count(f"{separator}{' ' * spaced}'") > 2 * start.count(f'{separator}"'):
        # Python's strings look alike, but are escaped otherwise, and are taken out of their cells later.
        quotes.insert(1 if "\\" in start else 0, "'")
    for quote in quotes:
        for is_spaced in dict.fromkeys([spaced, False]):
            yield Dialect(separator, quote, spaced=is_spaced)
            if any(f"\\{escaped}" in opening for escaped in (quote, separator, "\n")):
                yield Dialect(separator, quote, True, is_spaced)
    if separator not in ",;":
        yield Dialect(separator, "")


def _score(opening: str, dialect: Dialect) -> tuple[int, float, int]:
    rows: list[list[str]] = []
    records, faults = dialect.reader(io.StringIO(opening, newline="")), 0
    while len(rows) + faults < _ROWS_TRIED:
        try:
            rows.extend(islice(filter(None, records), _ROWS_TRIED - len(rows) - faults))
            break
        except csv.Error as error:
            faults += "end of data" not in str(error)  # the opening may end anywhere
    if not rows and not faults and dialect.quote and not opening.endswith(f" {dialect.quote}"):
        return _score(f"{opening} {dialect.quote}", dialect)  # the first row is longer than the opening
    names = max(map(known_names, rows[:50]), default=0)
    widths = Counter(len(row) for row in rows if len(row) > 1)
    width, count = widths.most_common(1)[0] if widths else (0, 0)
    # Leaving quotation marks in the cells has to do clearly better than reading them.
    share = count / max(len(rows) + faults, 1) - 0.05 * (not dialect.quote)
    return names if names > 1 else 0, share, width
