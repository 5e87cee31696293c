"""Work on many rows at a time. Django's own bulk methods compile SQL for every cell, which takes several times as long
as the database does."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from operator import attrgetter
from typing import Any, TypeVar

from django.db import connection, models

_Item = TypeVar("_Item")


def batches(items: Iterable[_Item], size: int) -> Iterator[list[_Item]]:
    iterator = iter(items)
    while batch := list(islice(iterator, size)):
        yield batch


def insert_rows(rows: Sequence[models.Model]) -> None:
    """The rows do not learn their ids."""
    if rows:
        fields = [field for field in rows[0]._meta.concrete_fields if not field.primary_key]
        columns, marks = ", ".join(map(_column, fields)), ", ".join(["%s"] * len(fields))
        _execute(f"INSERT INTO {rows[0]._meta.db_table} ({columns}) VALUES ({marks})", rows, fields)


def update_rows(rows: Sequence[models.Model], names: list[str]) -> None:
    if rows:
        meta = rows[0]._meta
        fields = [field for field in meta.concrete_fields if field.name in names]
        assignments = ", ".join(f"{_column(field)} = %s" for field in fields)
        _execute(f"UPDATE {meta.db_table} SET {assignments} WHERE id = %s", rows, [*fields, meta.pk])


def _column(field: "models.Field[Any, Any]") -> str:
    return connection.ops.quote_name(str(field.column))


def _execute(statement: str, rows: Sequence[models.Model], fields: "list[models.Field[Any, Any]]") -> None:
    with connection.cursor() as cursor:
        columns: list[Iterable[Any]] = []
        for field in fields:
            cells = map(attrgetter(field.attname), rows)
            # The drivers take every other type as it is.
            needs_adapting = isinstance(field, models.JSONField | models.DateTimeField)
            columns.append([field.get_db_prep_save(cell, cursor.db) for cell in cells] if needs_adapting else cells)
        cursor.executemany(statement, list(zip(*columns, strict=True)))
