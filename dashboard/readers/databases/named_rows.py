"""A database whose file spells out each row's table and columns, as JSON and XML exports do."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice
from typing import NamedTuple

from dashboard.readers.databases.tables import Database, Record, Table, check_table_count
from dashboard.readers.records import Rejected
from dashboard.readers.tables.table import WIDEST


class NamedRow(NamedTuple):
    schema: str
    table: str
    cells: dict[str, str]


# Reads the file from its start. That is done again for each table, so that no password is copied out of it.
Rows = Callable[[], Iterator[NamedRow | Rejected]]


def index_rows(kind: str, rows: Rows, cut: bool) -> Database:
    database = Database(kind, [], "utf-8", cut=cut)
    columns: dict[tuple[str, str], dict[str, None]] = {}
    counts: Counter[tuple[str, str]] = Counter()
    for row in rows():
        if isinstance(row, Rejected):
            # Not its excerpt, which may hold a password.
            database.faults[""] = row.reason
        else:
            if len(names := columns.setdefault(row[:2], {})) < WIDEST:
                names.update(dict.fromkeys(row.cells))
            counts[row[:2]] += 1
            check_table_count(len(counts))
    database.tables = [Table(*name, list(columns[name]), partial(_read, rows, counts[name])) for name in counts]
    return database


def _read(rows: Rows, count: int, table: Table, wanted: Sequence[str]) -> Iterator[Record]:
    own = (row for row in rows() if isinstance(row, NamedRow) and row[:2] == (table.schema, table.name))
    for row in islice(own, count):
        yield [_bytes(row.cells.get(column, "")) for column in wanted]


def _bytes(value: str) -> bytes:
    try:
        return value.encode(errors="surrogateescape")
    except UnicodeEncodeError:  # JSON can spell half a surrogate pair
        return value.encode(errors="surrogatepass")
