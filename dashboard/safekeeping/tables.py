"""Any model's rows as lines of JSON that either database can take. A JSON cell is kept as its text."""

import json
from base64 import b64decode, b64encode
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from django.apps.registry import Apps
from django.db import connection, models
from django.db.models.functions import Cast
from django.utils.duration import duration_iso_string

from dashboard.bulk import batches
from dashboard.search.writing import insert

Table = type[models.Model]
# A post may have a megabyte, so few rows are held at a time.
_BATCH_ROWS = 200
# Both drivers give and take these as JSON does.
_PLAIN = (
    models.IntegerField,
    models.FloatField,
    models.BooleanField,
    models.CharField,
    models.TextField,
    models.JSONField,
)


def tables_of(registry: Apps) -> dict[str, Table]:
    everything = registry.get_models(include_auto_created=True)
    return {model._meta.db_table: model for model in everything if model._meta.managed and not model._meta.proxy}


def columns_of(table: Table) -> "dict[str, models.Field[Any, Any]]":
    return {str(field.column): field for field in table._meta.local_concrete_fields if not field.generated}


def dump_rows(table: Table) -> Iterator[bytes]:
    """In batches of lines."""
    cells = [
        Cast(field.attname, models.TextField()) if isinstance(field, models.JSONField) else field.attname
        for field in columns_of(table).values()
    ]
    encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), default=_as_text).encode
    rows = table._base_manager.order_by("pk").values_list(*cells).iterator(_BATCH_ROWS)
    for batch in batches(rows, _BATCH_ROWS):
        yield "".join([f"{encode(row)}\n" for row in batch]).encode()


def load_rows(table: Table, columns: list[str], lines: Iterable[bytes]) -> None:
    fields, quote = columns_of(table), connection.ops.quote_name
    quoted = tuple(map(quote, columns))
    readers = [(number, reader) for number, name in enumerate(columns) if (reader := _reader(fields[name]))]

    def rows() -> Iterator[list[Any]]:
        for row in map(json.loads, lines):
            for number, read in readers:
                if row[number] is not None:
                    row[number] = read(row[number])
            yield row

    if connection.vendor == "sqlite":
        for batch in batches(map(tuple, rows()), _BATCH_ROWS):
            insert(table, quoted, batch)
        return
    statement = f"COPY {quote(table._meta.db_table)} ({', '.join(quoted)}) FROM STDIN"
    with connection.cursor() as cursor, connection.wrap_database_errors, cursor.copy(statement) as copy:
        for row in rows():
            copy.write_row(row)


def last_id(table: Table) -> int:
    """The highest ever given out. One that was deleted must not come back: its audit log and addresses remain."""
    if not (field := table._meta.auto_field):
        return 0
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            sequence = "SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, %s))"
            cursor.execute(sequence, [table._meta.db_table, field.column])
        else:
            cursor.execute("SELECT max(seq) FROM sqlite_sequence WHERE name = %s", [table._meta.db_table])
        return int(cursor.fetchone()[0] or 0)


def continue_ids_after(table: Table, last: int) -> None:
    if not ((field := table._meta.auto_field) and (last := max(last, last_id(table)))):
        return
    name = table._meta.db_table
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute("SELECT setval(pg_get_serial_sequence(%s, %s), %s)", [name, field.column, last])
        else:
            cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [name])
            cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [name, last])


def _as_text(value: Any) -> str:
    if isinstance(value, bytes | memoryview):
        return b64encode(value).decode()
    return duration_iso_string(value) if hasattr(value, "total_seconds") else str(value)


def _reader(field: "models.Field[Any, Any]") -> Callable[[Any], Any] | None:
    while isinstance(field, models.ForeignKey):
        field = field.target_field
    if isinstance(field, _PLAIN):
        return None
    if isinstance(field, models.BinaryField):
        return b64decode
    database = connection.cursor().db  # the proxy looks up its thread at every use
    return lambda text: field.get_db_prep_save(field.to_python(text), database)
