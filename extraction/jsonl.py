"""The JSONL of texts that `extract`, `train` and `evaluate` read."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from extraction.decoding import guess_encoding, open_text, storable
from extraction.errors import InputError

LONGEST_TEXT = 1_000_000


def read_texts(path: Path) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each record, after the words that place it in an error message. A record without an id takes its line number."""
    with open_text(path, guess_encoding(path)) as lines:
        for number, line in enumerate(lines, 1):
            if not line.strip():
                continue
            place = f"{path}, line {number}"
            try:
                record = json.loads(line)
            except (ValueError, RecursionError):
                raise InputError(f"{place} is not JSON. Give one object a line, with an id and a text.") from None
            if not isinstance(record, dict) or not isinstance(record.get("text"), str):
                raise InputError(f'{place} has no "text".')
            if len(record["text"]) > LONGEST_TEXT:
                raise InputError(f"{place} has a text of more than {LONGEST_TEXT:,} characters.")
            yield place, {"id": number} | record | {"text": storable(record["text"])}
