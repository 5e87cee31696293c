"""CSV files that are the tables of one database, such as Post.csv, Thread.csv and Member.csv."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from pathlib import PurePosixPath

from dashboard.readers.databases.contents import contents_of
from dashboard.readers.databases.forums import find_forums
from dashboard.readers.databases.tables import MISCOUNTED, Database, Record, Table
from dashboard.readers.files import File
from dashboard.readers.records import Contents, Rejected
from dashboard.readers.tables.delimited import read_records
from dashboard.readers.tables.dialects import Dialect, find_dialect
from extraction.errors import InputError

_NULLS = ("NULL", "\\N")


def read_table_files(files: list[File]) -> tuple[Contents, list[File]] | None:
    """Also returns the files that it used. None unless a known engine's posts have something to be joined to."""
    tables = {table: file for file in files if (table := _table(file))}
    forums = [forum for forum in find_forums(list(tables)) if len(forum.parts) > 1]
    if not forums:
        return None
    database = Database("CSV files", list(tables), "utf-8", cut=any(file.cut for file in files))
    contents = contents_of(database, forums, "")
    contents.encoding = tables[forums[0].parts["posts"].table].encoding
    used = {part.table for forum in forums for part in forum.parts.values()}
    return contents, [file for table, file in tables.items() if table in used]


def _table(file: File) -> Table | None:
    with suppress(InputError, UnicodeError):  # it is then read on its own, and says what is wrong with it
        if dialect := find_dialect(file.opening):
            header = next(_cells(file, dialect), "")
            if not isinstance(header, str):
                columns = [name.lstrip("\ufeff").strip() for name in header]
                return Table("", PurePosixPath(file.name).stem, columns, partial(_read, file, dialect))
    return None


def _cells(file: File, dialect: Dialect) -> Iterator[list[str] | str]:
    for record in read_records(file.path, file.encoding, dialect):
        if isinstance(record, Rejected):
            # Not its excerpt, which may hold a password.
            yield f"Line {record.line:,} of {file.name}: {record.reason}"
        elif any(record[1]):
            yield record[1]


def _read(file: File, dialect: Dialect, table: Table, wanted: Sequence[str]) -> Iterator[Record]:
    positions = [table.columns.index(column) for column in wanted]
    rows = _cells(file, dialect)
    next(rows)
    for cells in rows:
        if isinstance(cells, str):
            yield cells
        elif len(cells) != len(table.columns):
            yield MISCOUNTED
        else:
            yield [b"" if cells[at] in _NULLS else cells[at].encode(errors="surrogateescape") for at in positions]
