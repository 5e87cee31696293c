"""Work on many rows at a time. Django's own bulk methods compile SQL for every cell, which takes several times as long
as the database does."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from operator import attrgetter
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connection, connections, models
from django.db.models.expressions import RawSQL

_Item = TypeVar("_Item")


def batches(items: Iterable[_Item], size: int) -> Iterator[list[_Item]]:
    iterator = iter(items)
    while batch := list(islice(iterator, size)):
        yield batch


def among(values: Iterable[int] | Iterable[str]) -> RawSQL:
    """For an `in` lookup of ids or of keys."""
    listed: list[Any] = list(values)
    if listed and isinstance(listed[0], str):
        return RawSQL(",".join(["%s"] * len(listed)), listed)
    return RawSQL(",".join(map("{:d}".format, listed)) or "NULL", [])


def insert_rows(rows: Sequence[models.Model]) -> None:
    """The rows do not learn their ids."""
    if not rows:
        return
    fields = [field for field in rows[0]._meta.concrete_fields if not field.primary_key]
    table = f"{rows[0]._meta.db_table} ({', '.join(map(_column, fields))})"
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":  # there, a statement for each row is a message for each
            with connection.wrap_database_errors, cursor.copy(f"COPY {table} FROM STDIN") as copy:
                for cells in _cells(rows, fields):
                    copy.write_row(cells)
        else:
            cursor.executemany(f"INSERT INTO {table} VALUES ({', '.join(['%s'] * len(fields))})", _cells(rows, fields))


def update_rows(rows: Sequence[models.Model], names: list[str]) -> None:
    """Most rows get the same values as many others, and share a statement with them."""
    if not rows:
        return
    fields = [field for field in rows[0]._meta.concrete_fields if field.name in names]
    start = f"UPDATE {rows[0]._meta.db_table} SET {', '.join(f'{_column(field)} = %s' for field in fields)} WHERE id"
    values_of = attrgetter(*(field.attname for field in fields))
    alike: defaultdict[str, list[models.Model]] = defaultdict(list)
    for row in rows:
        alike[repr(values_of(row))].append(row)
    with connection.cursor() as cursor:
        singles = []
        for group, cells in zip(alike.values(), _cells([group[0] for group in alike.values()], fields), strict=True):
            if len(group) > 1:
                cursor.execute(f"{start} IN ({among([row.pk for row in group]).sql})", cells)
            else:
                singles.append((*cells, group[0].pk))
        cursor.executemany(f"{start} = %s", singles)


def _column(field: "models.Field[Any, Any]") -> str:
    return connection.ops.quote_name(str(field.column))


def _cells(rows: Sequence[models.Model], fields: "list[models.Field[Any, Any]]") -> list[tuple[Any, ...]]:
    database, columns = connections[DEFAULT_DB_ALIAS], []
    for field in fields:
        cells = list(map(attrgetter(field.attname), rows))
        # The drivers take every other type as it is.
        if isinstance(field, models.JSONField):
            cells = [cell if cell is None else field.get_db_prep_save(cell, database) for cell in cells]
        elif isinstance(field, models.DateTimeField):
            cells = list(map(database.ops.adapt_datetimefield_value, cells))
        columns.append(cells)
    return list(zip(*columns, strict=True))
