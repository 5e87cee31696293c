"""Opens an export of any format, and makes checked post records of its rows."""

import io
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from dashboard.readers.columns import FIELDS
from dashboard.readers.dates import DateOrder, read_date
from dashboard.readers.files import File, Options
from dashboard.readers.formats import READERS
from dashboard.readers.records import PostRecord, Rejected, Row, reject
from extraction.decoding import UNDECODED, guess_encoding, storable
from extraction.errors import InputError
from extraction.jsonl import LONGEST_TEXT

LARGEST_FILE = 4 * 1024**3
_NO_TEXT = "It has no text."
_LONGEST = {"post_id": 200, "thread_id": 500, "author": 200, "thread_title": 2000, "text": LONGEST_TEXT}


@dataclass(frozen=True)
class Export:
    """A file with everything settled that reading it needs."""

    path: Path
    encoding: str
    date_order: str
    rows: int

    def records(self) -> Iterator[PostRecord | Rejected]:
        for row in _rows(self.path, self.encoding):
            if isinstance(row, Rejected):
                yield row
            elif fault := _fault(row, self.encoding):
                yield fault._replace(textless=_record(row, self.date_order)) if fault.reason == _NO_TEXT else fault
            else:
                yield _record(row, self.date_order)


def survey(path: Path, name: str, encoding: str = "", date_order: str = "") -> Export:
    """Reads the file through once, so that whatever is wrong with it is known before anything is stored."""
    try:
        if not 0 < path.stat().st_size <= LARGEST_FILE:
            raise InputError(f"The file is {'larger than 4 GB' if path.stat().st_size else 'empty'}.")
        encoding = _checked(encoding) if encoding else guess_encoding(path)
        order, rows, usable, first_fault = DateOrder(), 0, False, None
        for row in _rows(path, encoding):
            rows += 1
            if isinstance(row, Row):
                order.see(row.line, row.date)
            if not usable:
                fault = row if isinstance(row, Rejected) else _fault(row, encoding)
                usable, first_fault = not fault, first_fault or fault
        if not usable:
            cause = f" Line {first_fault.line}: {first_fault.reason}" if first_fault else ""
            raise InputError(f"The file holds no posts.{cause}")
        return Export(path, encoding, date_order or order.settle(), rows)
    except UnicodeError:
        raise InputError(
            f"{name}: The file is not whole {encoding} text. Name its encoding, or save it again."
        ) from None
    except InputError as error:
        raise InputError(f"{name}: {error}") from None


def _checked(encoding: str) -> str:
    try:
        io.TextIOWrapper(io.BytesIO(), encoding)
    except (LookupError, ValueError):
        raise InputError(f"There is no encoding named {encoding!r}. Try utf-8, cp1251, koi8-r or utf-16.") from None
    return encoding


def _rows(path: Path, encoding: str) -> Iterator[Row | Rejected]:
    file = File(path, path.name, Options(encoding=encoding))
    for reader in READERS.values():
        if contents := reader(file):
            return contents.rows
    raise InputError(
        "This is no forum export that Hostscope reads: it has neither a CSV header nor JSON lines that name a text. "
        f"Give the columns {', '.join(FIELDS)}."
    )


def _fault(row: Row, encoding: str) -> Rejected | None:
    for field, longest in _LONGEST.items():
        cell = getattr(row, field)
        if len(cell) > longest:
            return reject(row.line, f"Its {field} is longer than {longest:,} characters.", cell)
        if not cell.isascii() and UNDECODED.search(cell):
            return reject(row.line, f"Its {field} is not valid {encoding}. Import again with the right encoding.", cell)
    if not row.text.strip():
        return reject(row.line, _NO_TEXT, ", ".join(filter(None, row[1:7])))
    return None


def _record(row: Row, date_order: str) -> PostRecord:
    post_id, thread_id, title, author = (
        storable(cell).strip() for cell in (row.post_id, row.thread_id, row.thread_title, row.author)
    )
    return PostRecord(
        row.line, _id(post_id), _id(thread_id), title, author, read_date(row.date, date_order), storable(row.text)
    )


def _id(written: str) -> str:
    """A spreadsheet or pandas writes the id 17 as 17.0 when its column has gaps."""
    return written[:-2] if written.endswith(".0") and written[:-2].isdigit() else written
