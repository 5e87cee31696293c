"""What each database needs to answer quickly while an import writes to it."""

import fcntl
import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from sqlite3 import SQLITE_BUSY
from typing import Any

from django.conf import settings
from django.db import OperationalError, connections
from django.db.backends.base.base import BaseDatabaseWrapper

_WRITES = ("BEGIN", "INSERT", "UPDATE", "DELETE")
_RETRY_MILLISECONDS = 5
_GROWN = (
    "SELECT relid::regclass::text FROM pg_stat_user_tables"
    " WHERE starts_with(relname, 'dashboard_') AND n_mod_since_analyze > 2000 + n_live_tup / 5"
)


def set_up(connection: BaseDatabaseWrapper, **_: Any) -> None:
    if connection.vendor == "postgresql":
        # Compiling a query that it expects to be long takes more time than any page's queries do.
        connection.connection.execute("SET jit = off")
        # Every cursor here is read to its end, so a plan that only starts quickly is no gain.
        connection.connection.execute("SET cursor_tuple_fraction = 1")
        # A machine that loses power says no goodbye, and by default its locks would stop the case for two hours.
        for name, value in settings.KEEPALIVES.items():
            connection.connection.execute(f"SET tcp_{name} = {value}")
    elif Path(connection.settings_dict["NAME"]).is_file() and _in_turn not in connection.execute_wrappers:
        connection.execute_wrappers.insert(0, _in_turn)


def refresh_statistics() -> None:
    """PostgreSQL plans by the sizes that it last saw, and autovacuum may look too late for an import's next stage."""
    if (connection := connections["default"]).vendor == "postgresql":
        with connection.cursor() as cursor:
            if grown := [table for (table,) in cursor.execute(_GROWN).fetchall()]:
                cursor.execute(f"ANALYZE (SKIP_LOCKED) {', '.join(grown)}")


def _in_turn(execute: Callable[..., Any], sql: str, parameters: Any, many: bool, context: dict[str, Any]) -> Any:
    """SQLite's writers do not queue: each sleeps and tries again, and by then an import has the lock back.

    So whoever waits for the lock holds a gate, through which the last writer must pass before it can write again.
    """
    sqlite, database = context["connection"].connection, context["connection"].settings_dict
    if many or sqlite.in_transaction or not sql.startswith(_WRITES):
        return execute(sql, parameters, many, context)
    patience = database["OPTIONS"].get("timeout", 5)
    deadline = time.monotonic() + patience
    with _gate(Path(database["NAME"]).parent):
        # Left to itself SQLite sleeps up to 100 ms at a time, during which the gate would keep everybody idle.
        sqlite.execute(f"PRAGMA busy_timeout = {_RETRY_MILLISECONDS}")
        try:
            return _when_free(lambda: execute(sql, parameters, many, context), deadline)
        finally:
            sqlite.execute(f"PRAGMA busy_timeout = {int(1000 * patience)}")


def _when_free(write: Callable[[], Any], deadline: float) -> Any:
    while True:
        try:
            return write()
        except OperationalError as error:
            if getattr(error.__cause__, "sqlite_errorcode", 0) & 0xFF != SQLITE_BUSY or time.monotonic() > deadline:
                raise


@contextmanager
def _gate(folder: Path) -> Iterator[None]:
    """The folder is what is locked, since to close the database's own file would drop SQLite's locks on it."""
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield
    finally:
        fcntl.flock(descriptor, fcntl.LOCK_UN)  # a fork may hold the descriptor too
        os.close(descriptor)
