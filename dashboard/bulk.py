"""Work on many rows at a time."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import TypeVar

from django.db import connection, models

_Item = TypeVar("_Item")


def batches(items: Iterable[_Item], size: int) -> Iterator[list[_Item]]:
    iterator = iter(items)
    while batch := list(islice(iterator, size)):
        yield batch


def update_rows(rows: Sequence[models.Model], names: list[str]) -> None:
    """What `bulk_update` does, without the CASE expression for every cell that makes it twenty times slower."""
    if not rows:
        return
    meta, quote = rows[0]._meta, connection.ops.quote_name
    fields = [field for field in meta.concrete_fields if field.name in names]
    assignments = ", ".join(f"{quote(str(field.column))} = %s" for field in fields)
    with connection.cursor() as cursor:
        cells = [
            [*(field.get_db_prep_save(getattr(row, field.attname), cursor.db) for field in fields), row.pk]
            for row in rows
        ]
        cursor.executemany(f"UPDATE {quote(meta.db_table)} SET {assignments} WHERE id = %s", cells)
