"""A mapping on disk, for joining posts to more threads and users than memory should hold."""

import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Self


class Lookup:
    """A key and `width` values a row. The last row of a key counts."""

    def __init__(self, width: int) -> None:
        # SQLite removes a database without a name as soon as it has opened it, so not even a crash leaves one behind.
        self.connection = sqlite3.connect("", check_same_thread=False)
        values = "".join(f", value{number}" for number in range(width))
        self.connection.executescript(
            f"PRAGMA journal_mode = OFF; PRAGMA cache_size = -16000; CREATE TABLE pairs (key PRIMARY KEY{values})"
        )
        self.insert = f"INSERT OR REPLACE INTO pairs VALUES (?{', ?' * width})"

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.connection.close()

    def add(self, rows: Iterable[Sequence[object]]) -> None:
        self.connection.executemany(self.insert, rows)

    def get(self, key: object) -> tuple[Any, ...] | None:
        row: tuple[Any, ...] | None = self.connection.execute("SELECT * FROM pairs WHERE key = ?", (key,)).fetchone()
        return row and row[1:]

    def __iter__(self) -> Iterator[tuple[Any, ...]]:
        return self.connection.execute("SELECT * FROM pairs")
