"""An SQLite file as tables. Its schema is not trusted: nothing that it defines is run."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path

from dashboard.readers.databases.tables import Database, Record, Table, check_table_count
from dashboard.readers.databases.window import LONGEST_ROW
from extraction.errors import InputError

# Views and virtual tables have no page of their own. A generated column is an expression, and `table_info` omits it.
_TABLES = "SELECT name FROM sqlite_master WHERE type = 'table' AND rootpage > 0 AND sql LIKE 'CREATE TABLE%'"


def index_sqlite(path: Path) -> Database:
    try:
        with closing(_connect(path)) as connection:
            names = [name.decode(errors="replace") for (name,) in connection.execute(_TABLES) if type(name) is bytes]
            check_table_count(len(names))
            tables = [Table("", name, _columns(connection, name), partial(_read, path)) for name in names]
    except (sqlite3.Error, UnicodeError):
        raise InputError("This SQLite file is damaged: its list of tables cannot be read. Copy it again.") from None
    return Database("SQLite file", tables)


def _connect(path: Path) -> sqlite3.Connection:
    # Immutable, so that no journal or lock appears beside the evidence.
    uri = f"{path.resolve().as_uri()}?mode=ro&immutable=1"
    connection = sqlite3.connect(uri, uri=True, check_same_thread=False)
    connection.text_factory = bytes
    connection.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, LONGEST_ROW)
    # With `writable_schema`, a file shorter than its header says is read as far as it goes. It stays read-only.
    connection.executescript("PRAGMA trusted_schema = OFF; PRAGMA writable_schema = ON; PRAGMA cell_size_check = ON")
    return connection


def _only_reading(action: int, _table: str | None, _column: str | None, _schema: str | None, view: str | None) -> int:
    allowed = action in (sqlite3.SQLITE_SELECT, sqlite3.SQLITE_READ) and not view
    return sqlite3.SQLITE_OK if allowed else sqlite3.SQLITE_DENY


def _columns(connection: sqlite3.Connection, table: str) -> list[str]:
    return [row[1].decode(errors="replace") for row in connection.execute(f"PRAGMA table_info({_quoted(table)})")]


def _read(path: Path, table: Table, wanted: Sequence[str]) -> Iterator[Record]:
    name = _quoted(table.name)
    query = f"SELECT {', '.join(f'{name}.{_quoted(column)}' for column in wanted)} FROM {name} NOT INDEXED"
    try:
        with closing(_connect(path)) as connection:
            connection.set_authorizer(_only_reading)
            for row in connection.execute(query):
                yield [one if type(one) is bytes else b"" if one is None else str(one).encode() for one in row]
    except (sqlite3.Error, UnicodeError):
        yield f"The file is cut short or damaged in the table {table.name[:60]}. The rest of it cannot be read."


def _quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'
