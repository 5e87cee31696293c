"""CoNLL: a token a line with its tag last, and a blank line after each sentence."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import Any, NamedTuple

from extraction.errors import InputError
from extraction.spans import Span
from extraction.training.formats.entry import Entry, describe, is_partial

# The tag of a token about which a partial post says nothing.
UNKNOWN = "?"
# The setting that holds, as JSON, what tags cannot. It counts a sentence's tokens from 1.
EXTRAS = "hostscope"
_TAG = re.compile(r"[O?]|([BIESLUM])[-_](\S.*)")
_BARE_LABEL = re.compile(r"[^\W\d]\w+")
_SETTING = re.compile(r"#\s*(\w+)\s*=(.*)")
_UNSPACED = re.compile("[\u3000-\u30ff\u3400-\u9fff\uf900-\ufaff\uff00-\uff9f\U00020000-\U000323af]")
_LABEL_STUDIO_COLUMNS = ["-X-", "_"]


class _Row(NamedTuple):
    line: int
    columns: list[str]


class _Sentence(NamedTuple):
    rows: list[_Row]
    metadata: dict[str, str]


def read_conll(path: Path, lines: Iterable[str]) -> Iterator[Entry]:
    sentences = list(_sentences(path, lines))
    tags = {row.columns[-1] for sentence in sentences for row in sentence.rows}
    has_bare_labels = set(filter(_TAG.fullmatch, tags)) - {UNKNOWN} == {"O"}
    token_column = 1 if _are_numbered(sentences) else 0
    for rows, metadata in sentences:
        prefixes_and_labels = [_tag(path, row, len(rows[0].columns), has_bare_labels) for row in rows]
        place = f"{path}, line {rows[0].line}"
        extras = _extras(place, metadata.pop(EXTRAS, "{}"))
        text, bounds = _join([row.columns[token_column] for row in rows], set(extras["lines"]))
        spans = [span for span in _spans(prefixes_and_labels, bounds) if text[span.start : span.end].strip()]
        numbers = {start: str(number) for number, (start, _) in enumerate(bounds, 1)}
        spans = [describe(place, span, extras["spans"].get(numbers[span.start], {})) for span in spans]
        prefixes = [prefix for prefix, _ in prefixes_and_labels]
        partial = is_partial(place, extras) or UNKNOWN in prefixes
        cleared = _outside(prefixes, bounds) if partial else []
        yield Entry(place, text, spans, {"id": rows[0].line} | extras | metadata, partial, cleared)


def _extras(place: str, written: str) -> dict[str, Any]:
    with suppress(ValueError, TypeError, AttributeError, RecursionError):
        extras: dict[str, Any] = {"lines": [], "spans": {}} | json.loads(written)
        if set(map(type, extras["lines"])) <= {int} and set(map(type, extras["spans"].values())) <= {dict}:
            return extras
    raise InputError(f'{place}: the "# {EXTRAS} =" line above it is damaged. Mend it, or export the file again.')


def _outside(prefixes: list[str], bounds: list[tuple[int, int]]) -> list[tuple[int, int]]:
    runs = (list(run) for prefix, run in groupby(zip(prefixes, bounds, strict=True), itemgetter(0)) if prefix == "O")
    return [(run[0][1][0], run[-1][1][1]) for run in runs]


def _sentences(path: Path, lines: Iterable[str]) -> Iterator[_Sentence]:
    document: dict[str, str] = {}
    lasting: dict[str, str] = {}
    for is_blank, numbered in groupby(enumerate(lines, 1), key=lambda pair: not pair[1].strip()):
        if is_blank:
            continue
        block = [(number, line, _columns(line)) for number, line in numbered]
        widths = (len(columns) for _, line, columns in block if not line.startswith(("#", "-DOCSTART-")))
        width = next(widths, len(block[-1][2]))
        rows: list[_Row] = []
        settings: dict[str, str] = {}
        for number, line, columns in block:
            if line.startswith("-DOCSTART-"):
                if rows:
                    yield _Sentence(rows, document | lasting | settings)
                    rows, settings = [], {}
                document, lasting = {"seller": f"{path}, line {number}"}, {}
            elif not _is_comment(line, columns, width):
                rows.append(_Row(number, columns))
            elif setting := _SETTING.match(line):
                settings[setting[1]] = setting[2].strip()
        if document or not rows:
            lasting |= {key: settings[key] for key in ("seller", "lang") if key in settings}
        if rows:
            # Label Studio writes one -DOCSTART- for a whole project, whose tasks are unrelated.
            is_task = rows[0].columns[1:-1] == _LABEL_STUDIO_COLUMNS
            yield _Sentence(rows, ({} if is_task else document) | lasting | settings)


def _columns(line: str) -> list[str]:
    """Only tabs, or Label Studio's fixed middle columns, let a token or a label hold a space."""
    line = line.rstrip()
    token, middle, tag = line.rpartition(" -X- _ ")
    if middle:
        return [token, *_LABEL_STUDIO_COLUMNS, tag]
    columns = [column.strip(" ") for column in re.split("\t+", line)] if "\t" in line else re.split(" +", line)
    # An indent is not a column, but before a lone tag it is a token: a space in text tagged by character.
    return columns[1:] if not columns[0] and len(columns) > 2 else columns


def _is_comment(line: str, columns: list[str], width: int) -> bool:
    if not line.startswith("#") or (_TAG.fullmatch(columns[-1]) and len(columns) == width and "=" not in columns):
        return False
    return line.startswith(("# ", "##")) or len(columns) == 1 or bool(_SETTING.match(line))


def _are_numbered(sentences: list[_Sentence]) -> bool:
    return any(len(rows) > 1 for rows, _ in sentences) and all(
        len(row.columns) > 2 and row.columns[0] == str(number) and row.columns[1:-1] != _LABEL_STUDIO_COLUMNS
        for rows, _ in sentences
        for number, row in enumerate(rows, 1)
    )


def _tag(path: Path, row: _Row, width: int, has_bare_labels: bool) -> tuple[str, str]:
    tag = row.columns[-1]
    if len(row.columns) < 2:
        problem = " is neither JSON nor a CoNLL token and tag, with a tab or a space between them"
    elif not (found := _TAG.fullmatch(tag)) and not (has_bare_labels and _BARE_LABEL.fullmatch(tag)):
        problem = f": {tag!r:.40} is not a CoNLL tag, such as O, B-price or I-price"
    elif len(row.columns) != width and row.columns[0]:
        problem = f" has {len(row.columns)} columns, and its sentence began with {width}"
    else:
        return (found[1] or tag, found[2] or "") if found else ("I", tag)
    raise InputError(f"{path}, line {row.line}{problem}.")


def _join(tokens: list[str], begin_lines: set[int]) -> tuple[str, list[tuple[int, int]]]:
    # In Chinese that is tagged by character, Latin words and numbers come letter by letter too.
    is_by_character = all(len(token) <= 1 for token in tokens) and any(map(_UNSPACED.match, tokens))
    pieces: list[str] = []
    bounds = []
    end = 0
    for number, token in enumerate(tokens, 1):
        token = token or " "
        is_joined = not pieces or is_by_character or (_UNSPACED.match(pieces[-1][-1]) and _UNSPACED.match(token))
        pieces.append(("\n" if number in begin_lines else "" if is_joined else " ") + token)
        end += len(pieces[-1])
        bounds.append((end - len(token), end))
    return "".join(pieces), bounds


def _spans(prefixes_and_labels: list[tuple[str, str]], bounds: list[tuple[int, int]]) -> list[Span]:
    """One reading serves every scheme: a tag goes on with the open span of its label unless it says that it begins."""
    spans: list[Span] = []
    open_label = ""
    for (prefix, label), (start, end) in zip(prefixes_and_labels, bounds, strict=True):
        if prefix in "IMEL" and label == open_label:
            spans[-1].end = end
        elif label:
            spans.append(Span(start, end, label))
        open_label = label if prefix in "BIM" else ""
    return spans
