"""phpMyAdmin's JSON export, which holds the tables of a database."""

import re
from collections.abc import Iterator
from functools import partial
from typing import Any

from dashboard.readers.databases.forums import find_forums
from dashboard.readers.databases.named_rows import NamedRow, index_rows
from dashboard.readers.databases.reader import read_database
from dashboard.readers.files import File
from dashboard.readers.records import Contents, Rejected
from dashboard.readers.structured.splitting import split_documents
from dashboard.readers.structured.values import cell_of
from extraction.errors import InputError

_BEGINNING = re.compile(r'\s*\[\s*\{\s*"type"\s*:\s*"(?:header|database)"\s*,\s*"(?:version|name)"')
_OLD_BEGINNING = re.compile(r"\s*/\*\*\s*Export to JSON plugin for PHPMyAdmin")
_OLD_TABLE = re.compile(r"^// \S+\.\S+\s*$", re.MULTILINE)


def read_phpmyadmin(file: File) -> Contents | None:
    """None also for a lone table of no known engine, which reads as any other JSON."""
    if _OLD_BEGINNING.match(file.opening) and _has_several_tables(file):
        raise InputError(
            "This is the JSON of an old phpMyAdmin, which names its tables only in comments. Export as SQL or XML."
        )
    if not _BEGINNING.match(file.opening):
        return None
    database = index_rows("phpMyAdmin JSON", partial(_rows, file), file.cut)
    is_database = len(database.tables) > 1 or file.cut or find_forums(database.tables)
    return read_database(database, file) if is_database else None


def _has_several_tables(file: File) -> bool:
    with file.path.open(encoding=file.encoding, errors="replace") as text:
        names = (line for line in iter(partial(text.readline, 1024**2), "") if _OLD_TABLE.match(line))
        return bool(next(names, "") and next(names, ""))


def _rows(file: File) -> Iterator[NamedRow | Rejected]:
    for document in split_documents(file.path, file.encoding):
        if isinstance(document, Rejected):
            yield document
            continue
        for table in _objects(document.value):
            schema, name = cell_of(table.get("database")), cell_of(table.get("name"))
            for row in _objects(table.get("data")):
                yield NamedRow(schema, name, {column: cell_of(value) for column, value in row.items()})


def _objects(value: Any) -> list[dict[str, Any]]:
    return [one for one in value if isinstance(one, dict)] if isinstance(value, list) else []
