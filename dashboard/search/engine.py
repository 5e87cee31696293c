"""Conditions on words and marks, and each database's way of saying them."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from django.db import connection

from dashboard.models import NameEntry, PostEntry


@dataclass(frozen=True)
class Phrase:
    """Index words in a row, or one mark."""

    words: tuple[str, ...]
    # The last word may go on.
    prefix: bool = False


@dataclass(frozen=True)
class AnyOf:
    parts: tuple["Condition", ...]


@dataclass(frozen=True)
class AllOf:
    parts: tuple["Condition", ...]
    without: tuple["Condition", ...] = ()


Condition = Phrase | AnyOf | AllOf


def marked(*marks: str) -> Condition:
    return any_of(Phrase((mark,)) for mark in marks)


def any_of(parts: Iterable[Condition]) -> Condition:
    distinct = tuple(dict.fromkeys(parts))
    return distinct[0] if len(distinct) == 1 else AnyOf(distinct)


def matching(model: type[PostEntry | NameEntry], condition: Condition) -> tuple[str, list[Any], str]:
    """FROM and WHERE for the entries, called `entry`; their parameters; and the id by which to bound and order them."""
    table = model._meta.db_table
    if connection.vendor == "postgresql":
        return f"FROM {table} entry WHERE entry.vector @@ %s::tsquery", [_as_tsquery(condition)], "entry.id"
    # CROSS keeps SQLite from asking the index once for each entry.
    tables = f"{table}_text CROSS JOIN {table} entry ON entry.id = {table}_text.rowid"
    return f"FROM {tables} WHERE {table}_text MATCH %s", [_as_fts5(condition)], f"{table}_text.rowid"


def rows(statement: str, parameters: list[Any]) -> list[tuple[Any, ...]]:
    with connection.cursor() as cursor:
        cursor.execute(statement, parameters)
        found: list[tuple[Any, ...]] = cursor.fetchall()
    return found


def purge_index() -> None:
    """Rewrites the indexes. Deleted entries are never found, but their words stay in an index until it is rewritten.

    Call it after deleting posts, outside the transaction. It takes time in step with the posts that remain.
    """
    with connection.cursor() as cursor:
        for table in (PostEntry._meta.db_table, NameEntry._meta.db_table):
            if connection.vendor == "sqlite":
                cursor.execute(f"INSERT INTO {table}_text ({table}_text) VALUES ('optimize')")
            else:
                cursor.execute(f"REINDEX INDEX {'' if connection.in_atomic_block else 'CONCURRENTLY'} {table}_text")


def _as_fts5(condition: Condition) -> str:
    if isinstance(condition, Phrase):
        return f'"{" ".join(condition.words)}"{"*" * condition.prefix}'
    if isinstance(condition, AnyOf):
        return f"({' OR '.join(map(_as_fts5, condition.parts))})"
    wanted = f"({' AND '.join(map(_as_fts5, condition.parts))})"
    return f"({wanted} NOT {_as_fts5(AnyOf(condition.without))})" if condition.without else wanted


def _as_tsquery(condition: Condition) -> str:
    if isinstance(condition, Phrase):
        return "(" + " <-> ".join(f"'{word}'" for word in condition.words) + ":*" * condition.prefix + ")"
    if isinstance(condition, AnyOf):
        return f"({' | '.join(map(_as_tsquery, condition.parts))})"
    parts = [*map(_as_tsquery, condition.parts), *(f"!{_as_tsquery(part)}" for part in condition.without)]
    return f"({' & '.join(parts)})"
