"""A mapping on disk, for joining posts to more threads and users than memory should hold."""

import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from tempfile import NamedTemporaryFile
from typing import Any, Self


class Lookup:
    """A key and `width` values a row. The last row of a key counts."""

    def __init__(self, width: int) -> None:
        # SQLite's own temporary files would lie outside the home. This one loses its name as soon as it is open, so
        # not even a crash leaves it behind.
        with NamedTemporaryFile() as file:
            self.connection = sqlite3.connect(file.name, check_same_thread=False)
        values = "".join(f", value{number}" for number in range(width))
        self.connection.executescript(
            "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA locking_mode = EXCLUSIVE; "
            f"PRAGMA cache_size = -16000; CREATE TABLE pairs (key PRIMARY KEY{values})"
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
