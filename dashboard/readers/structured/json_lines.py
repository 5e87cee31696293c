"""JSONL: one post a line."""

import json
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from dashboard.readers.columns import FIELDS, map_columns
from dashboard.readers.records import Rejected, Row, reject
from extraction.decoding import read_lines

_POST_WITHIN = 50


def read_json_lines(path: Path, encoding: str) -> Iterator[Row | Rejected] | None:
    if any(isinstance(row, Row) for row in islice(_rows(path, encoding), _POST_WITHIN)):
        return _rows(path, encoding)
    return None


def _rows(path: Path, encoding: str) -> Iterator[Row | Rejected]:
    for number, line in enumerate(read_lines(path, encoding), 1):
        if line.strip():
            yield _row(number, line.lstrip("\ufeff").rstrip(",\r\n "))


def _row(number: int, line: str) -> Row | Rejected:
    try:
        # Numbers stay as they are written: an id is no quantity.
        record = json.loads(line, parse_int=str, parse_float=str, parse_constant=lambda _: None, strict=False)
    except (ValueError, RecursionError):
        return reject(number, "The line is not valid JSON.", line)
    positions = map_columns(record) if isinstance(record, dict) else None
    if not positions:
        return reject(number, "The line is not an object with a text and one more field of a post.", line)
    values = list(record.values())
    cells = {field: values[positions[field]] for field in FIELDS if field in positions}
    if odd := [field for field, cell in cells.items() if not isinstance(cell, str | None)]:
        return reject(number, f"Its {odd[0]} is neither text nor a number.", line)
    return Row(number, **{field: cell or "" for field, cell in cells.items()})
