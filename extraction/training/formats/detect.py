"""Tells the formats apart by their content."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from extraction.decoding import CHINESE, guess_encoding, open_text
from extraction.errors import InputError
from extraction.training.formats import doccano, label_studio, native
from extraction.training.formats.conll import read_conll
from extraction.training.formats.entry import Entry
from extraction.training.formats.records import read_json, read_jsonl

_LONGEST_LINE = 20_000_000
_OPENING_CHARACTERS = 100_000
# A bracket can be a CoNLL token too.
_CONLL_ROW = re.compile(r'\S{1,200}[ \t][^"]{0,200}(?<=[ \t])([O?]|[A-Z][-_][^"\]}]+)')


def read_entries(path: Path) -> Iterable[Entry]:
    try:
        encoding = guess_encoding(path, CHINESE)
    except InputError:
        raise InputError(f"{path} is not a text file.") from None
    with open_text(path, encoding) as file:
        opening = file.read(_OPENING_CHARACTERS)
    first_line = next(iter(opening.lstrip().splitlines()), "").rstrip()
    if not first_line.startswith(("[", "{")) or _CONLL_ROW.fullmatch(first_line):
        return read_conll(path, _lines(path, encoding))
    is_whole_file = first_line.startswith("[") or first_line == "{"
    records = list(read_json(path, encoding) if is_whole_file else read_jsonl(path, _lines(path, encoding)))
    if any(map(label_studio.is_label_studio, records)):
        if other := next(filter(label_studio.is_foreign, records), None):
            raise InputError(f"{other.place} is not a Label Studio task, unlike others. Give one format a file.")
        return label_studio.read_tasks(records)
    return (doccano.read_record(one) if doccano.is_doccano(one) else native.read_record(one) for one in records)


def _lines(path: Path, encoding: str) -> Iterator[str]:
    with open_text(path, encoding) as file:
        for number, line in enumerate(iter(lambda: file.readline(_LONGEST_LINE), ""), 1):
            if len(line) == _LONGEST_LINE:
                raise InputError(f"{path}, line {number} is longer than {_LONGEST_LINE:,} characters.")
            # Files that were joined keep their byte-order marks.
            yield line.removeprefix("\ufeff")
