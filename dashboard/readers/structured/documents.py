"""JSON documents: how one is decoded, and a file with one on each line."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from dashboard.readers.records import Rejected, reject
from extraction.decoding import read_lines

DEEPEST = 200
TOO_DEEP = f"The JSON is nested more than {DEEPEST} levels deep."
# Numbers stay as they are written: an id is no quantity.
decode = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=lambda _: None, strict=False).raw_decode
# Separators count as space, which forgives a comma too many or too few.
_GAP = re.compile(r"(?:[\s,:\ufeff\x1e\x1a\0]++|//[^\n]*+|/\*.{0,2000}?\*/)*+", re.DOTALL)


class Document(NamedTuple):
    # 0 where lines mean nothing.
    line: int
    value: Any


def line_documents(path: Path, encoding: str) -> Iterator[Document | Rejected]:
    for number, written in enumerate(read_lines(path, encoding), 1):
        line = written.strip(" \t\r\n,\ufeff\x1e\x1a")
        position = 0
        try:
            while position < len(line) and not line.startswith(("#", "//")):
                value, end = decode(line, position)
                yield (
                    Document(number, value)
                    if isinstance(value, dict)
                    else reject(number, "The line is no JSON object.", line)
                )
                position = end if end == len(line) else after_gap(line, end)
        except (ValueError, RecursionError):
            yield reject(number, "The line is not valid JSON.", line)


def is_column(value: Any) -> bool:
    """A list of plain values, or an object of them by row number, as pandas writes."""
    if isinstance(value, dict):
        first = next(iter(value), "")
        return (
            isinstance(first, str)
            and first.isdecimal()
            and not any(isinstance(one, dict) for one in value.values())
            and not isinstance(value[first], list)
        )
    return isinstance(value, list) and not any(isinstance(one, dict | list) for one in value)


def after_gap(text: str, position: int) -> int:
    return gap.end() if (gap := _GAP.match(text, position)) else position
