"""What a dump, an SQLite file and a set of CSV files have in common."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from extraction.errors import InputError

MOST_TABLES = 20_000
MISCOUNTED = "It has more or fewer values than its table has columns."
# The values of the columns asked for, with NULL as empty. Or, for a row that cannot be read, the reason.
Record = Sequence[bytes] | str


@dataclass(eq=False)
class Table:
    schema: str
    name: str
    # Empty when the file does not name them.
    columns: list[str]
    # Gives only the columns asked for, so that the others, such as passwords, are never copied out of the file.
    read: Callable[["Table", Sequence[str]], Iterator[Record]]
    # The number of values in a row, where the columns have no names.
    width: int = 0


@dataclass
class Database:
    # For people, such as "MySQL dump".
    kind: str
    tables: list[Table]
    # Of the values, where it is certain.
    encoding: str = ""
    # What the file says it is, which is often untrue.
    declared_encoding: str = ""
    # What could not be read, by the name of its table.
    faults: dict[str, str] = field(default_factory=dict)
    # Whether these are only the tables at its beginning.
    cut: bool = False


@lru_cache(maxsize=4096)
def key(name: str) -> str:
    """One spelling for `ID_MSG`, `id_msg` and `IdMsg`."""
    return re.sub(r"[\W_]", "", name.lower())


def check_table_count(count: int) -> None:
    if count > MOST_TABLES:
        raise InputError(f"The database has more than {MOST_TABLES:,} tables. Dump only the forum's own.")
