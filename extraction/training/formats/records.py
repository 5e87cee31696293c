"""The objects of a JSONL or JSON file, each with its line."""

import json
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from extraction.errors import InputError

LARGEST_JSON_BYTES = 100_000_000
_NOT_SPACE = re.compile(r"\S|\Z")


def _number(written: str) -> float:
    number = float(written)
    return int(number) if number.is_integer() else number


# Data that has been through pandas has 7.0 for 7, and NaN for a missing seller.
_DECODER = json.JSONDecoder(parse_float=_number, parse_constant=lambda _: None)


class Record(NamedTuple):
    place: str
    default_id: str
    content: dict[str, Any]


def read_jsonl(path: Path, lines: Iterable[str]) -> Iterator[Record]:
    for number, line in enumerate(lines, 1):
        if line := line.strip():
            content, end = _decode(path, line, 0, number)
            if end < len(line):
                raise InputError(f"{path}, line {number} is not JSON. Give one object a line.")
            yield _record(f"{path}, line {number}", str(number), content)


def read_json(path: Path, encoding: str) -> Iterator[Record]:
    """An array, or one object. Its items are decoded one by one, since `json.load` would forget their lines."""
    if path.stat().st_size > LARGEST_JSON_BYTES:
        raise InputError(f"{path} is JSON of more than {LARGEST_JSON_BYTES // 10**6} MB. Split it, or give JSONL.")
    source = path.read_text(encoding, "surrogateescape")
    mark, position = _next_mark(source, 0)
    in_array = mark == "["
    if in_array:
        mark, position = _next_mark(source, position + 1)
    line, counted, number = 1, 0, 0
    while mark not in ("]", ""):
        line += source.count("\n", counted, position)
        counted, number = position, number + 1
        content, end = _decode(path, source, position, line, f", record {number}")
        # A whole array may be on one line, so the line alone neither finds a record nor serves as its id.
        named = f" (id {content['id']!r:.60})" if isinstance(content, dict) and "id" in content else ""
        yield _record(f"{path}, line {line}, record {number}{named}", str(number), content)
        mark, position = _next_mark(source, end)
        if mark == ",":
            mark, position = _next_mark(source, position + 1)
    if in_array != (mark == "]") or source[position + 1 :].strip():
        line += source.count("\n", counted, position)
        raise InputError(f"{path}, line {line}: the JSON array is cut short, or something follows it.")


def _next_mark(source: str, position: int) -> tuple[str, int]:
    found = next(_NOT_SPACE.finditer(source, position))
    return found[0], found.start()


def _decode(path: Path, source: str, position: int, line: int, which: str = "") -> tuple[Any, int]:
    try:
        return _DECODER.raw_decode(source, position)
    except json.JSONDecodeError as error:
        line += source.count("\n", position, error.pos)
        problem = f"is not JSON ({error.msg}: column {error.colno})"
    except ValueError:
        problem = "has a number that is too long"
    except RecursionError:
        problem = "is nested too deeply"
    raise InputError(f"{path}, line {line}{which} {problem}.")


def _record(place: str, default_id: str, content: object) -> Record:
    if not isinstance(content, dict):
        raise InputError(f"{place} is not a JSON object.")
    return Record(place, default_id, content)
