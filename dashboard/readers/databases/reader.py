"""Recognises SQL dumps and SQLite files."""

import codecs
import re
from dataclasses import replace

from dashboard.readers.databases.contents import contents_of
from dashboard.readers.databases.dump import index_dump
from dashboard.readers.databases.forums import find_forums
from dashboard.readers.databases.sqlite_file import index_sqlite
from dashboard.readers.databases.syntax import MYSQL, POSTGRESQL, SQLITE, Dialect
from dashboard.readers.databases.tables import Database
from dashboard.readers.databases.unknown import read_unknown
from dashboard.readers.files import File
from dashboard.readers.records import Contents
from extraction.errors import InputError

# A post in a CSV file may well quote SQL, so a dump must begin as one: with a comment or a statement.
_BEGINNING = re.compile(
    r"\s*+(?:--|#|/\*|\\[a-z]|mysqldump: |Warning: Using a password|(?:SET|USE|DROP|CREATE|INSERT|REPLACE|COPY|LOCK|"
    r"BEGIN|START|PRAGMA|TRUNCATE|DELETE|ALTER|DELIMITER)[\s;])",
    re.IGNORECASE,
)
_STATEMENT = re.compile(
    r"(?:^|;)[ \t]{0,20}(?:CREATE (?:UNLOGGED )?TABLE\s|(?:INSERT|REPLACE)\s(?:\w+\s){0,2}INTO\s"
    r"|COPY .{1,2000} FROM stdin;)"
    r"|^-- (?:PostgreSQL database|MySQL|MariaDB) (?:cluster )?dump",
    re.IGNORECASE | re.MULTILINE,
)
# The earliest mark decides, since later ones may stand in a post.
_DIALECT = re.compile(
    rf"(?P<{POSTGRESQL}>^(?:--|#|\sSource Server Type).{{0,60}}PostgreSQL"
    r"|^SET (?:standard_conforming|client_enc|search_path)"
    r'|^COPY \S|(?:TABLE|INTO) "?public"?\.)'
    rf'|(?P<{SQLITE}>^(?:--|#|\sSource Server Type).{{0,60}}SQLite|^PRAGMA |^BEGIN TRANSACTION;|(?:TABLE|INTO) ["\[])'
    rf"|(?P<{MYSQL}>^(?:--|#).{{0,60}}(?:MySQL|MariaDB|phpMyAdmin)|/\*!\d|(?:TABLE|EXISTS|INTO) `|\bVALUES\b)",
    re.MULTILINE,
)
_SQL_SERVER = re.compile(r"^(?:USE \[.*\]|SET ANSI_NULLS ON)\s+GO\s", re.MULTILINE)
_DECLARED = re.compile(r"^(?:/\*!\d+ )?SET (?:NAMES|client_encoding =) '?(\w+)", re.MULTILINE)
_CHARACTER_SETS = {
    "cp1251": "cp1251",
    "win1251": "cp1251",
    "koi8r": "koi8-r",
    "cp866": "cp866",
    "win866": "cp866",
    "latin1": "cp1252",
    "win1252": "cp1252",
}


def read_sqlite(file: File) -> Contents | None:
    return read_database(index_sqlite(file.path), file) if file.head.startswith(b"SQLite format 3\0") else None


def read_dump(file: File) -> Contents | None:
    if not (database := _index(file)):
        return None
    contents = read_database(database, file)
    contents.encoding = file.encoding if _is_wide(file) else contents.encoding
    return contents


def read_dump_files(files: list[File]) -> tuple[Contents, list[File]] | None:
    """Dumps of one table each, as MySQL Workbench writes them. Also returns the files that it used."""
    dumps = [(database, file) for file in files if (database := _index(file))]
    tables = [table for database, _ in dumps for table in database.tables]
    homes = {(table.schema, table.name): file.name for database, file in dumps for table in database.tables}
    if len(homes) < len(tables):
        return None  # they are copies of one forum
    forums = find_forums(tables)
    spread = [{homes[part.table.schema, part.table.name] for part in forum.parts.values()} for forum in forums]
    if not any(len(names) > 1 for names in spread):
        return None
    used = [(database, file) for database, file in dumps if any(file.name in names for names in spread)]
    faults = {table: fault for database, _ in used for table, fault in database.faults.items()}
    whole = replace(used[0][0], tables=tables, faults=faults, cut=any(file.cut for _, file in used))
    return contents_of(whole, forums, files[0].options.encoding), [file for _, file in used]


def _is_wide(file: File) -> bool:
    """In every other encoding SQL's own characters are ASCII, and only the values need decoding."""
    return file.head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) or b"\0" in file.head[:4]


def _index(file: File) -> Database | None:
    if file.head.startswith(b"PGDMP"):
        raise InputError(
            "This is a PostgreSQL archive, which only PostgreSQL can open. "
            "Turn it into SQL with `pg_restore -f forum.sql ARCHIVE`, and import that."
        )
    is_wide = _is_wide(file)
    opening = file.opening if is_wide else file.head.removeprefix(codecs.BOM_UTF8).decode("latin-1")
    if file.options.format != "sql" and not (_BEGINNING.match(opening) and _STATEMENT.search(opening)):
        return None
    if _SQL_SERVER.search(opening[:2000]):
        raise InputError("This is a script for SQL Server, which is not read. Export the forum's tables as CSV files.")
    mark = _DIALECT.search(opening)
    name = (mark and mark.lastgroup) or MYSQL
    database = index_dump(file.path, file.encoding if is_wide else "", Dialect(name, backslashes=name == MYSQL))
    database.cut = file.cut
    if is_wide:
        database.encoding = "utf-8"
    elif declared := _DECLARED.search(opening):
        database.declared_encoding = _CHARACTER_SETS.get(declared[1].lower(), "")
    return database


def read_database(database: Database, file: File) -> Contents:
    forums = find_forums(database.tables)
    # A table of blogs or warnings would pass for the posts of an unknown engine.
    if database.cut and not any(forum.has_posts for forum in forums):
        raise InputError("The posts of this dump can be shown only once all of it has been read.")
    return contents_of(database, forums, file.options.encoding) if forums else read_unknown(database, file.options)
