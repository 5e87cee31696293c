"""JSON, JSON lines and XML, whatever the file is named."""

import re
from collections.abc import Iterator
from itertools import count

from dashboard.readers.files import File
from dashboard.readers.records import Contents, Rejected
from dashboard.readers.structured.documents import DEEPEST, Document, line_documents
from dashboard.readers.structured.phpmyadmin import read_phpmyadmin
from dashboard.readers.structured.posts import contents_of
from dashboard.readers.structured.splitting import split_documents
from dashboard.readers.structured.values import cell_of
from dashboard.readers.tables.table import Record, Table
from extraction.errors import InputError

_START = re.compile(
    r"""(?:\s|\x1e|//[^\n]*+|/\*.{0,2000}?\*/)*+(?:\[\s*+)*+(?:\{\s*+["}/]|(?<=[\[\s])\]\s*$)""", re.DOTALL
)
_ROWS = re.compile(r"""\s*\[\s*\[\s*(?:"|-?\d+(?:\.\d+)?\s*,|null)""")
_PYTHON = re.compile(r"\s*+\[?\s*+\{\s*+'[^'\n]+':")
_OBJECT_LINE = re.compile(r'[ \t\x1e]*\{\s*".*\},?\s*')
_LINES_TRIED = 20
_HTML = re.compile(
    "html|head|body|meta|title|link|script|style|table|div|center|br|h\\d|p|article|section|main|ul|form|a|b|i|span|font",
    re.IGNORECASE,
)
_XML_ROOT = re.compile(
    r"\s*+(?:(?:<\?[^>]*+>|<!--.*?-->|<!DOCTYPE (?!html)[^>]*+>(?:[^\]]*+\]>)?)\s*+)*+<([\w:.-]+)[\s>]", re.DOTALL
)


def read_json(file: File) -> Contents | None:
    opening, chosen = file.opening, file.options.columns
    if database := read_phpmyadmin(file):
        contents = database
    elif _is_lines(opening):
        contents = contents_of(line_documents(file.path, file.encoding), "JSON lines", chosen)
    elif _START.match(opening) or opening.startswith("[" * DEEPEST):
        contents = contents_of(split_documents(file.path, file.encoding), "JSON", chosen)
    elif _ROWS.match(opening):
        contents = Table(_records(split_documents(file.path, file.encoding)), chosen).contents("JSON table")
    elif _PYTHON.match(opening):
        raise InputError("This is Python's notation, with single quotes, and not JSON. Save it with json.dump.")
    else:
        return None
    contents.encoding = file.encoding
    return contents


def read_xml(file: File) -> Contents | None:
    if not file.head.lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith(b"<"):
        return None
    opening = file.head[:20_000].replace(b"\0", b"").decode("ascii", "ignore")
    root = found[1].rpartition(":")[2] if (found := _XML_ROOT.match(opening)) else ""
    if file.options.format != "xml" and (not root or _HTML.fullmatch(root) or "<html" in opening[:500].lower()):
        return None
    from dashboard.readers.structured.xml_export import xml_contents  # only XML needs its parser

    contents = xml_contents(file, root)
    contents.encoding = file.encoding
    return contents


def _is_lines(opening: str) -> bool:
    """Whether each line stands alone, so that a damaged one costs only itself."""
    lines = [line for line in opening.split("\n", 3 * _LINES_TRIED)[:-1] if line.strip()][:_LINES_TRIED]
    whole = [bool(_OBJECT_LINE.fullmatch(line)) for line in lines]
    if len(lines) < 2:
        return whole == [True] and opening.rstrip().count("\n") > 0 and lines[0].count("{") == lines[0].count("}")
    if whole[0] and lines[0].count("[") <= lines[0].count("]"):
        return not lines[1].startswith((" ", "\t")) or whole[1]
    # A part of a larger file may begin in the middle of a line, and some files begin with a remark.
    return all(whole[1:]) and not lines[0].lstrip().startswith("[") and not lines[0].rstrip().endswith(("[", "{", ","))


def _records(documents: Iterator[Document | Rejected]) -> Iterator[Record | Rejected]:
    numbers = count(1)
    for document in documents:
        if isinstance(document, Rejected):
            yield document._replace(line=next(numbers))
        elif isinstance(document.value, list):
            rows = document.value if any(isinstance(row, list) for row in document.value) else [document.value]
            yield from ((next(numbers), [*map(cell_of, row)]) for row in rows if isinstance(row, list) and row)
