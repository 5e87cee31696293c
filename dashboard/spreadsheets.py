"""Tables for Excel and LibreOffice, in which text stays text."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence

from django.http import StreamingHttpResponse
from django.utils.http import content_disposition_header

Rows = Iterable[Sequence[object]]

# Excel's limit, in UTF-16 units.
_LONGEST_CELL = 32_767
_CUT = " […cut]"
# XML cannot hold these, and some of them end a CSV early.
_UNWRITABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
# What a spreadsheet would run as a formula, or turn into a number without its first zeros or last digits.
_NOT_LEFT_ALONE = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r\n]|(?:0\d+|\d{12,}|\d+[eE]\d+)\Z")


def cell_text(text: str) -> str:
    """Text that fits a cell, with � for each control character."""
    text = _UNWRITABLE.sub("\ufffd", text)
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


def _guarded(cell: object) -> object:
    if not isinstance(cell, str):
        return cell
    return cell_text(f"'{cell}" if _NOT_LEFT_ALONE.match(cell) else cell)
