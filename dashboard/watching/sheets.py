"""A list as people keep it, pasted or in a file, as rows of cells; and the values in those rows."""

import csv
import re
import tempfile
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from django.conf import settings

from dashboard.readers.containers import Given, Walk
from dashboard.readers.files import File
from extraction.decoding import guess_encoding, read_lines, storable
from extraction.errors import InputError

Rows = Iterator[list[str]]
_WORKBOOKS = (b"PK\3\4", b"\xd0\xcf\x11\xe0")
_COMMENT = re.compile(r"\s*(?:[#;]|//|sep=.$)")
_REMARK = re.compile(r"\s+(?:#|//)\s.*")
_HEADER_WITHIN = 10
# Column names, each with the caption that tells `recognise` what a bare name or number below it is.
_COLUMNS = {
    r"icq|uin|аська": "ICQ: ",
    r"telegram|tg|телеграм+": "Telegram: ",
    r"skype|скайп": "Skype: ",
    r"discord": "Discord: ",
    r"(?:tele)?phone|tel|msisdn|телефон": "phone: ",
    r"asn|as": "AS",
    r"nick|nickname|user ?name|handle|alias|account|ник": "",
    r"selector|indicator|ioc|observable|identifier|value|contact|domain|host|hostname|fqdn|url|site|website|ip|ipv[46]"
    r"|(?:dst|src) ip|cidr|network|prefix|range|subnet|e ?mail|jabber|jid|xmpp|wallet|btc|bitcoin|tox|address"
    r"|селектор|индикатор|значение|контакт|домен|сайт|адрес|почта|кошел[её]к": "",
}
_TYPE_COLUMN = re.compile(r"(?:\w+ )?(?:type|kind)|тип")
_NAME_COLUMN = re.compile(r"name|entity|owner|actor|title|description|comment|note|reason|label|имя|название|описание")


class Line(NamedTuple):
    number: int
    values: list[str]
    # The cells of the columns that are not known to hold values. Those that name the entry come first.
    others: list[str]


def unpacked(given: list[Given]) -> Iterator[Given]:
    """Each file, or each member of an archive. A member lasts until the next is asked for."""
    with tempfile.TemporaryDirectory(dir=settings.FILE_UPLOAD_TEMP_DIR) as scratch:
        for found in Walk(given, Path(scratch)):
            if found.failed:
                raise InputError(f"{found.name}: {found.failed}")
            if found.path:
                yield Given(found.path, found.name)


def lines_of(path: Path) -> Iterator[str]:
    if not path.stat().st_size:
        raise InputError("The file is empty.")
    try:
        yield from (storable(line).lstrip("\ufeff") for line in read_lines(path, guess_encoding(path)))
    except UnicodeError:
        raise InputError("The file is cut short or damaged. Save it again.") from None


def is_workbook(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(4) in _WORKBOOKS


def tables_of(path: Path) -> Iterator[Rows]:
    if not is_workbook(path):
        yield split_lines(lines_of(path))
        return
    from dashboard.readers.tables.workbooks import Workbook  # reads it in a process with bounded memory

    book = Workbook(File(path, path.name))
    for _, offset in book.starts():
        yield (list(map(storable, cells)) for _, cells in book.records(offset))


def split_lines(lines: Iterable[str]) -> Rows:
    """A row for each line, so that one open quotation mark costs no other line. A comment's row is empty."""
    separators, is_first = "\t;|,", True
    for line in lines:
        line = line.strip(" \r\n\x1a")
        # abuse.ch puts its header in a comment.
        if _COMMENT.match(line) and not (line.startswith("#") and "," in line and _header(line[1:].split(","))):
            yield []
            continue
        if re.fullmatch(r'"(?:[^"]|"")*"', line):
            yield [line[1:-1].replace('""', '"')]
            continue
        line = _REMARK.sub("", line.removeprefix("#"))
        unquoted = re.sub('"[^"]*"', "", line) if '"' in line else line
        separator = next((one for one in separators if one in unquoted), None)
        # A comma or a semicolon may be part of a URL.
        if not separator or (separator != "\t" and re.fullmatch(r"\w+://[^/\s]+/\S*[?=]\S*", line)):
            yield [line]
            continue
        row = next(csv.reader([line.replace("\r", " ")], delimiter=separator, skipinitialspace=True))
        if is_first and _header(row):  # from here on, the other signs are part of the cells
            separators = separator
        is_first = False
        yield row


def quoted(value: str) -> str:
    """So that it is read as one value, and not as several or as a comment."""
    is_plain = not re.search(r'[\t;|,#"]|(?<!:)//', value)
    return value if is_plain else '"{}"'.format(value.replace('"', '""'))


def values_in(rows: Rows) -> Iterator[Line]:
    """Under a header, the cells of the columns that it names as values. Without one, every cell."""
    numbered = ((number, [cell.strip() for cell in row]) for number, row in enumerate(rows, 1))
    filled = ((number, row) for number, row in numbered if any(row))
    top = list(islice(filled, _HEADER_WITHIN))
    at = next((at for at, (_, row) in enumerate(top) if _header(row) and (at == 0 or len(row) > 1)), None)
    if at is None or any(sum(map(bool, row)) > 1 or re.search(r"\w[.@]\w", row[0]) for _, row in top[:at]):
        yield from (Line(number, list(filter(None, row)), []) for number, row in chain(top, filled))
        return
    titles, captions = list(map(_title, top[at][1])), _header(top[at][1])
    typed = next((column for column, title in enumerate(titles) if _TYPE_COLUMN.fullmatch(title)), None)
    rest = sorted(
        set(range(len(titles))) - {*captions, typed}, key=lambda one: (not _NAME_COLUMN.search(titles[one]), one)
    )
    for number, row in chain(top[at + 1 :], filled):
        row += [""] * (len(titles) - len(row))
        by_type = _caption(row[typed]) if typed is not None else None
        values = [_captioned(caption or by_type, row[column]) for column, caption in captions.items() if row[column]]
        others = [row[column] for column in rest if row[column]]
        yield Line(number, values + list(filter(None, row[len(titles) :])), others)


def _header(row: list[str]) -> dict[int, str]:
    """The columns of values, with their captions. Empty for a row that is no header."""
    if any(re.search(r"\w[.@]\w|\d{4}", cell) for cell in row):
        return {}
    return {column: caption for column, cell in enumerate(row) if (caption := _caption(cell)) is not None}


def _title(cell: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", cell.casefold()))


def _caption(cell: str) -> str | None:
    title = _title(cell)
    ending = r"(?:e?s|ы)?(?: (?:address(?:es)?|number|name|id|value|адрес))?"
    return next((caption for names, caption in _COLUMNS.items() if re.fullmatch(f"(?:{names}){ending}", title)), None)


def _captioned(caption: str | None, cell: str) -> str:
    is_bare = cell.isdecimal() if caption == "AS" else re.fullmatch(r"[@+]?[\w .()-]+", cell)
    return f"{caption}{cell}" if caption and is_bare else cell
