"""Tables for Excel and LibreOffice, in which text stays text."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, count, islice
from typing import IO, Any

from django.http import StreamingHttpResponse
from django.utils.http import content_disposition_header

Rows = Iterable[Sequence[object]]

# Excel's limit, in UTF-16 units.
_LONGEST_CELL = 32_767
_MOST_ROWS = 1_048_576
# Excel reads "_x0041_" as "A".
_EXCEL_ESCAPE = re.compile(r"_(?=x[0-9A-Fa-f]{4}_)")
_CUT = " […cut]"
# XML cannot hold these, and some of them end a CSV early.
_UNWRITABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
# What a spreadsheet would run as a formula, or turn into a number without its first zeros or last digits.
_NOT_LEFT_ALONE = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r\n]|(?:0\d+|\d{12,}|\d+[eE]\d+)\Z")


def writable(text: str) -> str:
    """With � for each control character."""
    return _UNWRITABLE.sub("\ufffd", text)


def cell_text(text: str) -> str:
    """Text that fits a cell."""
    text = writable(text)
    if len(text) > _LONGEST_CELL // 2 and len(units := text.encode("utf-16-le")) > 2 * _LONGEST_CELL:
        return units[: 2 * (_LONGEST_CELL - len(_CUT) - 1)].decode("utf-16-le", "ignore") + _CUT
    return text


def csv_lines(rows: Rows) -> Iterator[str]:
    """The first line starts with the mark by which Excel knows UTF-8. Numbers are left as numbers."""
    line = io.StringIO()
    # Quotes keep a cell whole where a spreadsheet also splits at semicolons or tabs.
    writer = csv.writer(line, quoting=csv.QUOTE_NONNUMERIC)
    line.write("\ufeff")
    for row in rows:
        writer.writerow(map(_guarded, row))
        yield line.getvalue()
        line.seek(0)
        line.truncate()


def csv_download(rows: Rows, filename: str) -> StreamingHttpResponse:
    headers = {"Content-Disposition": content_disposition_header(True, filename) or ""}
    return StreamingHttpResponse(csv_lines(rows), content_type="text/csv; charset=utf-8", headers=headers)


def write_workbook(tables: Mapping[str, Rows], file: IO[bytes]) -> None:
    """A sheet for each table, whose first row is its header. One too long for Excel goes on in further sheets."""
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    def typed(sheet: Any, cell: object, is_heading: bool = False) -> object:
        if not isinstance(cell, str) or not cell:
            return None if cell == "" else cell
        written = WriteOnlyCell(sheet, cell_text(_EXCEL_ESCAPE.sub("_x005F_", cell)))
        written.data_type = "s"  # openpyxl would store "=2+2" as a formula
        if _NOT_LEFT_ALONE.match(cell):
            written.quotePrefix = True  # so it stays text when someone edits the cell
        if is_heading:
            written.font = Font(bold=True)
        return written

    book = Workbook(write_only=True)
    for name, table in tables.items():
        rows = iter(table)
        header, waiting = next(rows), list(islice(rows, 1))
        for number in count(1):
            sheet = book.create_sheet(name if number == 1 else f"{name} {number}")
            sheet.freeze_panes = "A2"
            sheet.auto_filter.ref = f"A1:{get_column_letter(len(header))}{_MOST_ROWS}"
            for column, heading in enumerate(header, 1):
                sheet.column_dimensions[get_column_letter(column)].width = max(20, len(str(heading)) + 4)
            sheet.append([typed(sheet, heading, is_heading=True) for heading in header])
            for row in islice(chain(waiting, rows), _MOST_ROWS - 1):
                sheet.append([typed(sheet, cell) for cell in row])
            if not (waiting := list(islice(rows, 1))):
                break
    book.save(file)


def _guarded(cell: object) -> object:
    if not isinstance(cell, str):
        return cell
    return cell_text(f"'{cell}" if _NOT_LEFT_ALONE.match(cell) else cell)
