"""Finds the forums among a database's tables."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from dashboard.readers.databases.engines import Engine, known_engines
from dashboard.readers.databases.tables import Record, Table, key
from extraction.errors import InputError

MOST_FORUMS = 200
# A table is taken for its role only with these, as far as the engine has them.
_NEEDED = {
    "posts": {"id", "thread", "user", "date", "text"},
    "details": {"id", "thread", "user"},
    "users": {"id", "name"},
    "signatures": {"id", "signature"},
    "settings": {"key", "value"},
    "sites": {"id", "name"},
}
_Names = Mapping[tuple[str, str], Table]


class Part(NamedTuple):
    """A table in its role, with the column of each field."""

    table: Table
    columns: dict[str, str]

    def read(self, *fields: str) -> Iterator[Record]:
        return self.table.read(self.table, [self.columns[field] for field in fields or self.columns])


@dataclass
class Forum:
    engine: Engine
    prefix: str
    parts: dict[str, Part]

    @property
    def has_posts(self) -> bool:
        return next(self.parts["posts"].read("text"), None) is not None

    @property
    def label(self) -> str:
        """What tells it from the other forums of its database."""
        posts = self.parts["posts"].table
        return ".".join(filter(None, [posts.schema, self.prefix.strip("_")])) or self.engine.name


def find_forums(tables: list[Table]) -> list[Forum]:
    names = by_name(tables)
    forums = []
    for table in tables:
        found = [
            assemble(engine, prefix, posts, names)
            for engine in known_engines()
            for prefix in prefixes(table, engine)
            if (posts := part_of(engine, "posts", table))
        ]
        if found:
            forums.append(max(found, key=lambda forum: len(forum.parts)))
        if len(forums) > MOST_FORUMS:
            raise InputError(f"The database holds more than {MOST_FORUMS} forums. Dump them separately.")
    return forums or _renamed_forum(tables)


def by_name(tables: list[Table]) -> _Names:
    return {(table.schema, key(table.name)): table for table in tables}


def prefixes(table: Table, engine: Engine) -> list[str]:
    """What stands before the engine's name for its posts, if the table's name ends with that."""
    name = table.name.lower()
    return [name.removesuffix(end.lower()) for end in engine.roles["posts"]["table"] if name.endswith(end.lower())]


def assemble(engine: Engine, prefix: str, posts: Part, names: _Names) -> Forum:
    parts = {"posts": posts}
    for role, wanted in engine.roles.items():
        for name in wanted["table"]:
            table = names.get((posts.table.schema, key(prefix + name)))
            if role not in parts and table and (part := part_of(engine, role, table)):
                parts[role] = part
    return Forum(engine, prefix, parts)


def _renamed_forum(tables: list[Table]) -> list[Forum]:
    """Tables saved as `posts_2024` and `users_2024`. Only one that has no rival is taken for a role."""
    for engine in known_engines():
        parts = {}
        for role, wanted in engine.roles.items():
            named = [one for one in tables if one.columns and any(key(end) in key(one.name) for end in wanted["table"])]
            fitting = [part for table in named if (part := part_of(engine, role, table))]
            if len(fitting) == 1:
                parts[role] = fitting[0]
        if "posts" in parts:
            return [Forum(engine, "", parts)]
    return []


def part_of(engine: Engine, role: str, table: Table) -> Part | None:
    if stock := not table.columns:
        table = replace(table, columns=engine.stock_columns(role, table.width))
    present = {key(column): column for column in table.columns}
    columns = {}
    for field, wanted in engine.roles[role].items():
        if field != "table" and (found := [present[key(name)] for name in wanted if key(name) in present]):
            columns[field] = found[0]
        elif field in _NEEDED.get(role, {"id"}):
            return None
    part = Part(table, columns)
    return None if stock and role == "posts" and not _fits_stock(part) else part


def _fits_stock(posts: Part) -> bool:
    """A layout is believed only if it puts numbers and a Unix time in their places."""
    first = next(posts.read("date", "id", "thread", "user"), "")
    return not isinstance(first, str) and len(first[0]) in (9, 10) and all(value.isdigit() for value in first)
