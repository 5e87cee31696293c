"""A database of no known engine. Its likeliest table of posts is mapped as a CSV file would be."""

import re
from dataclasses import replace
from itertools import islice

from dashboard.readers.columns.choosing import choose
from dashboard.readers.columns.layout import Layout, distinct_names
from dashboard.readers.columns.names import WEAK, roles_of
from dashboard.readers.databases.contents import contents_of
from dashboard.readers.databases.decoder import Decoder
from dashboard.readers.databases.engines import unknown_engine
from dashboard.readers.databases.forums import Part, assemble, by_name, prefixes
from dashboard.readers.databases.tables import Database, Table, key
from dashboard.readers.files import Options
from dashboard.readers.records import Contents
from extraction.errors import InputError

_FIELDS = {
    "post_id": "id",
    "thread_id": "thread",
    "thread_title": "title",
    "author": "name",
    "date": "date",
    "text": "text",
    "translation": "translation",
}
_SECRET = re.compile(r"pass|pwd|salt|hash|secret|token|mail", re.IGNORECASE)
_NOT_OF_POSTS = re.compile(r"(?:user|member|account)s?$|priv|(?:^|_)pms?(?:_|$)|(?:^|_)logs?(?:_|$)", re.IGNORECASE)
_SAMPLE_ROWS, _SAMPLE_BYTES, _MOST_TRIED, _WIDEST = 200, 5000, 20, 300


def read_unknown(database: Database, options: Options) -> Contents:
    engine = unknown_engine()
    candidates = sorted((table for table in database.tables if _may_hold_posts(table)), key=_rank)[:_MOST_TRIED]
    for candidate in candidates:
        table = replace(candidate, columns=candidate.columns or distinct_names([""] * candidate.width))
        if layout := _layout(table, database, options):
            break
    else:
        raise _no_posts(database)
    columns = {_FIELDS[role]: column for role, column in layout.mapping.items() if role in _FIELDS}
    present = {key(column): column for column in table.columns}
    user = next((present[key(name)] for name in engine.roles["posts"]["user"] if key(name) in present), None)
    if user and options.columns.get("author", user) == user:
        columns["user"] = user
        if columns.get("name") == user:
            del columns["name"]
    prefix = next(iter(prefixes(table, engine)), "")
    forum = assemble(engine, prefix, Part(table, columns), by_name(database.tables))
    for other in candidates[candidates.index(candidate) + 1 :]:
        if other not in [part.table for part in forum.parts.values()] and _records(other, other.columns[:1], 1):
            database.faults[other.name] = f"The table {other.name[:60]} may hold posts too. Export it on its own."
    contents = contents_of(database, [forum], options.encoding)
    contents.description += f", table {table.name[:60]}"
    contents.columns, contents.questions = layout.names, layout.questions
    contents.mapping = {role: column for role, column in layout.mapping.items() if role in _FIELDS}
    return contents


def _rank(table: Table) -> int:
    ends = unknown_engine().roles["posts"]["table"]
    return next((rank for rank, end in enumerate(ends) if table.name.lower().endswith(end)), len(ends))


def _may_hold_posts(table: Table) -> bool:
    """By its name, or else by those of its columns."""
    if _NOT_OF_POSTS.search(table.name) or not 0 < (len(table.columns) or table.width) <= _WIDEST:
        return False
    roles = {role for column in table.columns for role, rank in roles_of(column).items() if rank < WEAK}
    return bool(prefixes(table, unknown_engine())) or {"text", "author"} <= roles


def _records(table: Table, columns: list[str], most: int) -> list[list[bytes]]:
    records = islice(table.read(table, columns), most) if columns else ()
    return [[value[:_SAMPLE_BYTES] for value in record] for record in records if not isinstance(record, str)]


def _layout(table: Table, database: Database, options: Options) -> Layout | None:
    names = [column for column in table.columns if not _SECRET.search(column)]
    if not (records := _records(table, names, _SAMPLE_ROWS)):
        return None
    values = (value for record in records for value in record)
    decode = Decoder(values, database.encoding or options.encoding, database.declared_encoding)
    sample = [[decode(value) for value in record] for record in records]
    chosen = {}
    # Of a number and a string in a table called "post", the string is the post, however short.
    if table.width == len(names) == 2 and all(number.isdecimal() for number, _ in sample):
        chosen = {"post_id": names[0], "text": names[1]}
    layout = choose(
        names, sample, dict(options.columns) if "text" in options.columns else chosen | dict(options.columns)
    )
    return layout if "text" in layout.positions else None


def _no_posts(database: Database) -> InputError:
    names = [table.name[:40] for table in database.tables]
    listed = f"Its tables are {', '.join(names[:12])}{', …' * (len(names) > 12)}" if names else "It has no tables"
    damage = next(iter(database.faults.values()), "")
    return InputError(f"This {database.kind} has no table of posts, or only an empty one. {listed}. {damage}".strip())
