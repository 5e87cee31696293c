"""XLSX, XLSB, XLS and ODS: every sheet that holds posts."""

import json
import subprocess
import sys
import tempfile
import weakref
import zipfile
from collections.abc import Iterator
from typing import IO, NamedTuple

from dashboard.readers.columns.posts import PostMaker
from dashboard.readers.files import File
from dashboard.readers.records import Contents, Rejected, Row, reject
from dashboard.readers.tables import sheet_export
from dashboard.readers.tables.table import Record, Table
from extraction.errors import InputError

LARGEST_UNPACKED = 1024**3
MOST_SHEETS = 500
_SECONDS = 300
_COMPOUND_FILE = bytes.fromhex("d0cf11e0a1b11ae1")
_TOO_LARGE = "The workbook is too large, or has a cell far outside its table. Save its posts as CSV."
_FAULTS = {
    sheet_export.TOO_LARGE: _TOO_LARGE,
    sheet_export.LOCKED: "The workbook is protected by a password. Save a copy without one.",
}


class _Sheet(NamedTuple):
    name: str
    table: Table
    # By line and column.
    links: dict[tuple[int, int], str]


class Workbook:
    """The sheets in a temporary file, which lasts as long as anything reads from it."""

    def __init__(self, file: File) -> None:
        self.lines: IO[bytes] = tempfile.TemporaryFile()  # noqa: SIM115
        weakref.finalize(self, self.lines.close)
        command = [sys.executable, "-P", sheet_export.__file__, str(file.path)]
        try:
            code = subprocess.run(
                command, stdout=self.lines, stderr=subprocess.DEVNULL, timeout=_SECONDS, check=False
            ).returncode
        except subprocess.TimeoutExpired:
            code = sheet_export.TOO_LARGE
        if code:
            # A signal ends it when its memory runs out.
            raise InputError(_TOO_LARGE if code < 0 else _FAULTS.get(code, "The file is damaged, or is no workbook."))

    def starts(self) -> list[tuple[bytes, int]]:
        self.lines.seek(0)
        return [(line, self.lines.tell()) for line in self.lines if line.startswith(b"{")]

    def records(self, offset: int) -> Iterator[Record]:
        while True:
            self.lines.seek(offset)
            lines = self.lines.readlines(100_000)
            offset = self.lines.tell()
            for line in lines or [b"{"]:
                if line.startswith(b"{"):
                    return
                number, *cells = json.loads(line.decode())
                yield number, cells


def read_workbook(file: File) -> Contents | None:
    if not (kind := _kind(file)):
        return None
    book = Workbook(file)
    starts = book.starts()
    if not 0 < len(starts) <= MOST_SHEETS:
        raise InputError(f"The workbook has more than {MOST_SHEETS} sheets." if starts else "The workbook is empty.")
    sheets, faults = [], {}
    for line, offset in starts:
        about = json.loads(line)
        try:
            table = Table(book.records(offset), file.options.columns)
        except InputError as error:
            faults[about["name"]] = error
        else:
            sheets.append(_Sheet(about["name"], table, {(row, column): url for row, column, url in about["links"]}))
    if not sheets:
        raise next(iter(faults.values()))
    best = max(map(_certainty, sheets))
    taken = [sheet for sheet in sheets if _certainty(sheet) == best]
    contents = taken[0].table.contents(f"{kind} workbook")
    left = [*faults, *(sheet.name for sheet in sheets if _certainty(sheet) < best)]
    contents.rows = _rows(taken, left)
    contents.questions = list(dict.fromkeys(question for sheet in taken for question in sheet.table.layout.questions))
    if len(starts) > 1:
        contents.description += f", {len(taken)} of {len(starts)} sheets"
    return contents


def _kind(file: File) -> str:
    if file.head.startswith(_COMPOUND_FILE):
        return "XLS"
    if not file.head.startswith(b"PK\x03\x04"):
        return ""
    try:
        with zipfile.ZipFile(file.path) as archive:
            sizes = {member.filename: member.file_size for member in archive.infolist()}
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        if b"[Content_Types].xml" in file.head or b"xl/" in file.head:
            raise InputError("The workbook is damaged or cut short.") from None
        return ""
    kinds = {"XLSX": "xl/workbook.xml" in sizes, "XLSB": "xl/workbook.bin" in sizes}
    kinds["ODS"] = "content.xml" in sizes and b"opendocument.text" not in file.head[:200]
    kind = next((kind for kind, found in kinds.items() if found), "")
    if kind and sum(sizes.values()) > LARGEST_UNPACKED:
        raise InputError("The workbook unpacks to more than 1 GB. Save its posts as CSV.")
    return kind


def _certainty(sheet: _Sheet) -> int:
    """Beside a sheet that is surely of posts, a doubtful one is of notes or of users."""
    layout = sheet.table.layout
    if not layout.holds_posts or not layout.sample:
        return int(layout.holds_posts)
    return 2 + bool(layout.positions.keys() & {"author", "date"} and not (layout.is_guessed and layout.questions))


def _rows(sheets: list[_Sheet], left: list[str]) -> Iterator[Row | Rejected]:
    # Lines run on from sheet to sheet.
    above = line = 0
    for name, table, links in sheets:
        text_at = table.layout.positions.get("text", -1)
        maker = PostMaker(table.layout)
        for row in table.rows(maker):
            line = above + row.line
            if isinstance(row, Rejected):
                where = f"Sheet {name!r}, row {row.line}: " if len(sheets) > 1 else ""
                yield row._replace(line=line, reason=where + row.reason)
            elif (url := links.get((row.line, text_at))) and url not in row.text:
                yield row._replace(line=line, text=f'[url="{url.replace(chr(34), "%22")}"]{row.text}[/url]')
            else:
                yield row._replace(line=line) if above else row
        above = line
    for number, name in enumerate(left, above + 1):
        yield reject(number, f"The sheet {name!r} holds no posts.", name)
