"""XML is read as a database where it names tables, and otherwise as the JSON of the same shape."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import Any
from xml.etree.ElementTree import Element, tostring

from dashboard.readers.columns.names import roles_of
from dashboard.readers.databases.named_rows import NamedRow, index_rows
from dashboard.readers.databases.reader import read_database
from dashboard.readers.files import File
from dashboard.readers.records import Contents, Rejected
from dashboard.readers.structured.documents import Document
from dashboard.readers.structured.posts import contents_of
from dashboard.readers.structured.xml_elements import split_elements
from extraction.errors import InputError

_DUMPS = {"mysqldump": "mysqldump XML", "pma_xml_export": "phpMyAdmin XML"}
_LIST = re.compile(r"\w*(?:[^sua]s|list)|channel|data", re.IGNORECASE)
# One of these is a record even when it is the only one.
_RECORD = re.compile(r"post|thread|topic|comment|message|reply|item|row|entry|record", re.IGNORECASE)
_MARKUP = frozenset("a b i u p br div span strong em blockquote img ul ol font pre code".split())


def xml_contents(file: File, root: str) -> Contents:
    if root in _DUMPS:
        return read_database(index_rows(_DUMPS[root], partial(_rows, file), file.cut), file)
    if root == "Workbook":
        raise InputError("This is a spreadsheet in Excel's XML of 2003, which is not read. Save it as XLSX.")
    contents = contents_of(_documents(file), "XML", file.options.columns)
    # Settings, sitemaps and the parts of a document are XML too, and have texts.
    if not (file.options.columns or contents.mapping.keys() & {"author", "date"}):
        raise InputError("This XML is no forum export: nothing in it has a text with an author or a date.")
    return contents


def _rows(file: File) -> Iterator[NamedRow | Rejected]:
    for placed in split_elements(file, {"database", "table_data"}.__contains__):
        if isinstance(placed, Rejected):
            yield placed
        elif (row := placed.element).tag in ("row", "table") and len(placed.around) > 1:
            # phpMyAdmin names the table on each row, and spells NULL out.
            table, null = (row, "NULL") if row.tag == "table" else (placed.around[-1], "")
            cells = {cell.get("name", ""): "" if cell.text == null else _stored(cell) for cell in row}
            yield NamedRow(placed.around[1].get("name", ""), table.get("name", ""), cells)


def _stored(cell: Element) -> str:
    if cell.get("type") == "xs:hexBinary":
        with suppress(ValueError):
            return bytes.fromhex(cell.text or "").decode(errors="surrogateescape")
    return cell.text or ""


def _documents(file: File) -> Iterator[Document | Rejected]:
    """As `split_documents` gives them: the same outer object again and again, each time with its next member."""
    outer: dict[Any, Any] | None = None
    for placed in split_elements(file, lambda name: bool(_LIST.fullmatch(name))):
        if isinstance(placed, Rejected):
            yield placed
            continue
        element, parent = placed.element, placed.around[-1]
        if outer is None:
            outer = dict(placed.around[0].attrib)
        is_signed = _RECORD.fullmatch(element.tag) and element.attrib
        if _is_text(element) and not is_signed and not _LIST.fullmatch(parent.tag):
            outer |= _cells(element, element.tag)
        elif not _is_text(element) or _RECORD.fullmatch(element.tag):
            within = parent.tag if len(placed.around) > 1 else element.tag
            outer[within] = [_object(element)]
            yield Document(0, outer)
            del outer[within]


def _object(element: Element) -> dict[str, Any]:
    value: dict[str, Any] = dict(element.attrib)
    if _is_text(element):
        return value | {"text": _text(element)}
    if (element.text or "").strip():
        value["text"] = element.text
    uses = Counter(child.tag for child in element)
    for child in element:
        if child.tag in ("field", "column") and "name" in child.attrib:
            value[child.attrib["name"]] = _text(child)
        elif uses[child.tag] > 1 or (_RECORD.fullmatch(child.tag) and _has_fields(child)):
            if not isinstance(value.get(child.tag), list):
                value[child.tag] = []
            value[child.tag].append(_object(child) if child.attrib or not _is_text(child) else _text(child))
        elif _is_text(child):
            value |= _cells(child, child.tag)
        else:
            value[child.tag] = _object(child)
    # <posts> around each <post> is one list.
    lists = [member for member in value.values() if isinstance(member, list)]
    return {element.tag: lists[0]} if len(value) == len(lists) == 1 and _LIST.fullmatch(element.tag) else value


def _has_fields(element: Element) -> bool:
    return not _is_text(element) or any("author" in roles_of(name) for name in element.attrib)


def _is_text(element: Element) -> bool:
    return all(child.tag in _MARKUP for child in element)


def _cells(element: Element, name: str) -> dict[str, str]:
    return {f"{name}.{key}": value for key, value in element.items()} | {name: _text(element)}


def _text(element: Element) -> str:
    if not len(element):
        return (element.text or "").strip()
    return tostring(element, "unicode").partition(">")[2].rpartition("</")[0].strip()
