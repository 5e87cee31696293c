"""Tells the format of each reference file by its content, and reads it."""

import csv
import re
from itertools import islice
from pathlib import Path, PurePosixPath

from dashboard.readers.containers import Given
from dashboard.watching.lists import ofac, spamhaus
from dashboard.watching.lists.reading import Reading, date_in
from dashboard.watching.lists.routes import read_routes, routing_format
from dashboard.watching.selectors import read_selector
from dashboard.watching.sheets import is_workbook, lines_of, tables_of, unpacked, values_in
from extraction.errors import InputError

_PLAIN = "List of values"
_HOSTS_FILE = re.compile(r"^(?:0\.0\.0\.0|127\.0\.0\.1)\s+")
_SINKS = ("0.0.0.0", "127.0.0.1", "::1")
_DATED = re.compile(r"\s*(?:[#;]|//).*(?:updated|modified|generated|date|as of|дата|обновл)", re.IGNORECASE)
_PAPERWORK = re.compile(r"(?:^|/)(?:licen[sc]e|copyright|readme)(?:\.\w+)?$", re.IGNORECASE)


def read_files(given: list[Given]) -> Reading:
    """The files of one list, such as its IPv4 and IPv6 halves."""
    readings, tables, names = [], ofac.Tables(), [one.name for one in given]
    for path, name in unpacked(given):
        names.append(name)
        try:
            if not _PAPERWORK.search(name) and (reading := _read(path, name, tables)):
                readings.append(reading)
        except (InputError, csv.Error) as error:
            raise InputError(f"{name}: {error}") from None
    if tables.parties or tables.overflow:
        readings.append(tables.reading())
    if len(formats := {reading.format for reading in readings}) > 1:
        raise InputError(f"These files are different lists ({', '.join(sorted(formats))}). Load them one by one.")
    if not any(reading.entries or reading.routes for reading in readings):
        raise InputError(
            f"{given[0].name}: No domain, address, wallet or contact was found. "
            "Bare names and numbers need a column header such as telegram, icq or asn."
        )
    whole = readings[0]
    for reading in readings[1:]:
        whole.entries |= reading.entries
        whole.routes += reading.routes
        whole.unread += reading.unread
        whole.first_unread = whole.first_unread or reading.first_unread
    whole.date = min((reading.date for reading in readings if reading.date), default=date_in(" ".join(names)))
    return whole


def _read(path: Path, name: str, tables: ofac.Tables) -> Reading | None:
    head = [] if is_workbook(path) else [line[:2000] for line in islice(lines_of(path), 30) if line.strip()]
    first = next((line for line in head if not line.startswith("#")), "")
    if first.lstrip().startswith("<"):
        if not re.search(r"<(?:\w+:)?(?:sdnList|Sanctions)[\s>]", "".join(head)):
            raise InputError("This is XML or HTML, but neither SDN.XML nor SDN_ADVANCED.XML.")
        return ofac.read_xml(path)
    is_overflow = "comments" in name.lower() and re.match(r'\d+,"', first)
    if is_overflow or any(ofac.MAIN_ROW.match(line) for line in head[:3]):
        tables.take(lines_of(path))
        return None
    if spamhaus.OPENING.match(first):
        return spamhaus.read_drop(lines_of(path))
    if format := routing_format(first):
        return read_routes(lines_of(path), format, first)
    if re.match(r'\s*(?:\{|\[\s*(?:[{"]|$))', first):
        raise InputError("Of lists in JSON, only Spamhaus DROP is read. Save this one as CSV or as one value a line.")
    reading = _read_plain(path, name)
    reading.date = next(filter(None, (date_in(line) for line in head if _DATED.match(line))), None)
    return reading


def _read_plain(path: Path, name: str) -> Reading:
    reading = Reading(_PLAIN, PurePosixPath(name).stem)
    for rows in tables_of(path):
        for line in values_in(rows):
            values = [_HOSTS_FILE.sub("", value) for value in line.values if value not in _SINKS]
            # Without a header, the entry's name is whatever else stands in its row.
            words = line.others or [
                value for value in values if len(values) > 1 and not read_selector(value, True).kind
            ]
            entry = next((word for word in words if any(map(str.isalpha, word))), "")
            if not [value for value in values if reading.add(value, entry)]:
                reading.skip(", ".join(line.values or line.others))
    return reading
