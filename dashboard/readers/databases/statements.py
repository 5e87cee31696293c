"""Walks the statements of a dump. None is ever run."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from dashboard.readers.databases.names import column_names, table_name
from dashboard.readers.databases.syntax import COMMENT, SQLITE, Dialect, compiled, definitions, statement_part
from dashboard.readers.databases.window import Window

CREATE, INSERT, COPY = "create", "insert", "copy"

_PART = r"""(?:`[^`\n]++`|"[^"\n]++"|'[^'\n]++'|\[[^\]\n]++\]|[\w$\x80-\xff]++)"""
_NAME = rf"{_PART}(?:\.{_PART}){{0,2}}+"
_HEAD = compiled(
    rf"""(?ix)(?:(?:INSERT|REPLACE)(?:\s++(?:IGNORE|DELAYED|\w++_PRIORITY|OR\s++\w++))*+(?:\s++INTO)?\s*+
        (?P<insert>{_NAME})\s*+(?P<columns>\([^()]*+\))?\s*+(?:OVERRIDING\ \w++\ VALUE\s++)?
        VALUES?\s*+(?:(?:{COMMENT})\s*+)*+
    | COPY\s++(?P<copy>{_NAME})\s*+(?P<fields>\([^()]*+\))?\s*+FROM\s++stdin;[^\n]*+(?=\n)
    | CREATE\s++(?:OR\ REPLACE\s++|UNLOGGED\s++)?TABLE\s++(?:IF\s++NOT\s++EXISTS\s++)?(?P<create>{_NAME})\s*+(?=\()
    | (?:USE|\\c(?:onnect)?)\ ++(?P<use>{_NAME}) | SET\ search_path\ =\ (?P<path>{_PART})
    | SET\s++standard_conforming_strings\s*+=\s*+'?(?P<conforming>on|off)'?
    | (?P<delimiter>DELIMITER[\ \t]++(?!;\s)\S++) | (?P<trigger>CREATE\s++(?:TEMP\w*+\s++)?TRIGGER\b)
    | (?P<command>\\[^\n]*+) | (?P<end>\Z) | (?P<unread>(?:INSERT|REPLACE)\b|(?=[^A-Za-z])))"""
)
_BETWEEN = compiled(rf"(?:[\s;]{{1,4096}}+|\xef\xbb\xbf|{COMMENT}){{0,512}}+")
_SEMICOLON = compiled(r";|\Z")
_DOLLAR = compiled(r"(?<!\w)(\$(?:[A-Za-z_]\w{0,62})?\$)|\$")
_DELIMITER_END = compiled(r"(?i)\nDELIMITER[ \t]+;\s")
_TRIGGER_END = compiled(r"(?i);\s{0,100}END\s?;")
_COPY_END = compiled(r"\n\\\.(?=\s|\Z)")
_NEXT_STATEMENT = compiled(r"(?i)\n(?=(?:INSERT|REPLACE) (?:IGNORE )?INTO |CREATE TABLE |COPY )")


class Statement(NamedTuple):
    kind: str
    schema: str
    table: str
    columns: list[str]
    start: int


class Walk:
    """After each statement that it yields, the caller reads the rest or calls `skip`."""

    def __init__(self, window: Window, dialect: Dialect, schema: str = "") -> None:
        self.window, self.dialect, self.schema = window, dialect, schema
        # Where the first statement of no known table could not be read.
        self.damaged_at: int | None = None

    def __iter__(self) -> Iterator[Statement]:
        window = self.window
        while True:
            while (gap := window.take_long(_BETWEEN)) and gap.end() - gap.start() >= 512:
                pass
            start = window.offset
            head = window.take(_HEAD)
            if head and (name := head["insert"] or head["copy"]):
                listed = head["columns"] or head["fields"]
                columns = column_names(listed, self.dialect.name) if listed else []
                yield self._statement(INSERT if head["insert"] else COPY, name, columns, start)
            elif head and head["create"]:
                body = window.take(definitions(self.dialect))
                columns = column_names(body[1], self.dialect.name, defined=True) if body else []
                yield self._statement(CREATE, head["create"], columns, start)
            elif head and head["end"] is not None:
                return
            elif not (self._note(head) if head else self.skip()) and self.damaged_at is None:
                self.damaged_at = start

    def _statement(self, kind: str, name: bytes, columns: list[str], start: int) -> Statement:
        schema, table = table_name(name, self.dialect.name)
        return Statement(kind, f"{self.schema}.{schema}".strip("."), table, columns, start)

    def _note(self, head: re.Match[bytes]) -> bool:
        if name := head["use"] or head["path"]:
            self.schema = table_name(name, self.dialect.name)[1]
        elif head["conforming"]:
            self.dialect = self.dialect._replace(backslashes=head["conforming"].lower() == b"off")
        # The INSERTs of a trigger or procedure are no rows.
        elif head["delimiter"]:
            self.window.skip_past(_DELIMITER_END)
        elif head["trigger"] and self.dialect.name == SQLITE:
            self.window.skip_past(_TRIGGER_END)
        elif head["trigger"]:
            return self.skip()
        elif head["unread"] is not None:  # such as INSERT … SELECT, which only a server could work out
            self.skip()
            return False
        return True

    def skip(self, kind: str = "") -> bool:
        """Goes to the end of this statement. False if it is damaged or cut short."""
        window = self.window
        if kind == COPY:
            return window.skip_past(_COPY_END)
        part = statement_part(self.dialect)
        while not (end := window.take(_SEMICOLON)):
            if dollar := window.take(_DOLLAR):
                if dollar[1] and not window.skip_past(re.compile(re.escape(dollar[1]))):
                    return False
            elif not window.take_long(part):
                self.recover()
                return False
        return bool(end[0]) or not kind

    def recover(self) -> None:
        self.window.skip_past(_NEXT_STATEMENT)
