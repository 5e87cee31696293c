"""An SQL dump as tables. One quick pass finds where each lies, so they can be read in any order, straight from it."""

import re
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import NamedTuple

from dashboard.readers.databases.literals import copy_field, literal_reader
from dashboard.readers.databases.statements import COPY, CREATE, Statement, Walk
from dashboard.readers.databases.syntax import Dialect, any_row, compiled, next_value, row_of
from dashboard.readers.databases.tables import MISCOUNTED, Database, Record, Table, check_table_count, key
from dashboard.readers.databases.window import LONGEST_ROW, Window

_LINE = compiled(r"\n([^\n]*+)")
_DAMAGED = "The dump is cut short or damaged at byte {:,}, in {}. The rest of that statement cannot be read."
_UNREADABLE = _DAMAGED + f" A row may have up to {LONGEST_ROW // 1024**2} MB."


@dataclass
class _Place:
    """Where a table's statements lie, perhaps among others, and what held at the first of them."""

    path: Path
    wide_encoding: str
    dialect: Dialect
    schema: str = ""
    start: int = -1
    last: int = -1


def index_dump(path: Path, wide_encoding: str, dialect: Dialect) -> Database:
    database = Database(f"{dialect.name} dump", [])
    current: dict[tuple[str, str], tuple[Table, _Place]] = {}
    with closing(Window(path, wide_encoding)) as window:
        walk = Walk(window, dialect)
        for statement in walk:
            name = statement.schema, statement.table
            if name not in current or (statement.kind == CREATE and current[name][1].start >= 0):
                place = _Place(path, wide_encoding, walk.dialect)
                current[name] = Table(*name, [], partial(_read, place)), place
                database.tables.append(current[name][0])
                check_table_count(len(database.tables))
            table, place = current[name]
            if statement.kind == CREATE:
                table.columns = statement.columns
            else:
                table.columns = table.columns or statement.columns
                if place.start < 0:
                    place.start, place.dialect, place.schema = statement.start, walk.dialect, walk.schema
                    table.width = 0 if table.columns else _width(window, walk.dialect)
                place.last = statement.start
            if not walk.skip(statement.kind):
                database.faults.setdefault(table.name, _DAMAGED.format(window.offset, f"the table {table.name[:60]}"))
        if walk.damaged_at is not None:
            database.faults[""] = f"The statement at byte {walk.damaged_at:,} cannot be read, and perhaps later ones."
    return database


def _width(window: Window, dialect: Dialect) -> int:
    if not (first := window.take_long(any_row(dialect))):
        return 0
    return len(next_value(dialect).findall(first["row"]))


def _read(place: _Place, table: Table, wanted: Sequence[str]) -> Iterator[Record]:
    if place.start < 0:
        return
    with closing(Window(place.path, place.wide_encoding, place.start)) as window:
        walk = Walk(window, place.dialect, place.schema)
        columns: list[str] | None = None
        for statement in walk:
            if statement.start > place.last:
                return
            if statement.kind == CREATE or (statement.schema, statement.table) != (table.schema, table.name):
                walk.skip(statement.kind)
                continue
            if columns is not (listed := statement.columns or table.columns):
                columns = listed
                layout = _Layout.of(columns, wanted)
            yield from (_copied if statement.kind == COPY else _inserted)(walk, statement, layout)
            if statement.start == place.last:
                return


class _Layout(NamedTuple):
    width: int
    # Ascending, as a pattern captures them.
    positions: tuple[int, ...]
    # For each column asked for, its index among `positions`, or -1 if this statement leaves it out.
    order: list[int]

    @classmethod
    def of(cls, columns: list[str], wanted: Sequence[str]) -> "_Layout":
        known = {key(column): position for position, column in enumerate(columns)}
        found = [known.get(key(column), -1) for column in wanted]
        positions = tuple(sorted(set(found) - {-1})) or (0,)
        return cls(len(columns), positions, [positions.index(one) if one >= 0 else -1 for one in found])


def _inserted(walk: Walk, statement: Statement, layout: _Layout) -> Iterator[Record]:
    window, literal = walk.window, literal_reader(walk.dialect)
    pattern, order = row_of(walk.dialect, layout.width, layout.positions), layout.order
    while True:
        row: re.Match[bytes] | None = pattern.match(window.buffer, window.at)
        if row and row.end() < len(window.buffer):
            window.at = row.end()
        elif loose := window.take_long(any_row(walk.dialect)):
            if not (row := pattern.match(loose.string, loose.start())):
                yield MISCOUNTED
                if loose["more"]:
                    continue
                break
        else:
            yield _UNREADABLE.format(window.offset, f"the table {statement.table[:60]}")
            return walk.recover()
        values = row.groups()
        yield [literal(values[index]) if index >= 0 else b"" for index in order]
        if not row["more"]:
            break
    if not walk.skip(statement.kind) and row and _is_one_of_many(row):
        yield _DAMAGED.format(window.offset, f"the table {statement.table[:60]}")


def _is_one_of_many(row: re.Match[bytes]) -> bool:
    """A last statement may lack its semicolon, but a list that stops without one has probably lost rows."""
    return row.string[max(row.start() - 8, 0) : row.start()].rstrip().endswith(b",")


def _copied(walk: Walk, statement: Statement, layout: _Layout) -> Iterator[Record]:
    window = walk.window
    positions = [layout.positions[index] if index >= 0 else -1 for index in layout.order]
    while line := window.take_long(_LINE):
        text = line[1].removesuffix(b"\r")
        if text.rstrip() == b"\\.":
            return
        if line.end() == len(line.string):  # a line without its end may lack the end of its text
            break
        fields = text.split(b"\t")
        if len(fields) == layout.width:
            yield [copy_field(fields[position]) if position >= 0 else b"" for position in positions]
        else:
            yield MISCOUNTED
    yield _UNREADABLE.format(window.offset, f"the table {statement.table[:60]}")
    walk.skip(COPY)
