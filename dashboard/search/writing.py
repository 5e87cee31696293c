"""SQL for indexing, where Django would spend longer on each id and cell than the database does."""

from itertools import chain
from typing import Any

from django.db import connection, models

from dashboard.bulk import batches


def insert(model: type[models.Model], columns: tuple[str, ...], rows: list[tuple[Any, ...]]) -> None:
    """Give the rows in the order of their ids: FTS5 writes a segment for each statement and each step back."""
    one = f"({', '.join(['%s'] * len(columns))})"
    with connection.cursor() as cursor:
        for batch in batches(rows, 2000):
            cursor.execute(
                f"INSERT INTO {model._meta.db_table} ({', '.join(columns)}) VALUES {', '.join([one] * len(batch))}",
                list(chain.from_iterable(batch)),
            )
