"""Fictional forums, written as the usual tools dump them."""

import sqlite3

from dashboard.readers.databases.reader import read_dump, read_sqlite
from dashboard.readers.files import File, Options
from dashboard.readers.records import Rejected, Row

HASH, MAIL = "$H$9fictionalfictionalfictional00", "vendor@mail.example"


def phpbb(prefix="phpbb_", text="Offshore VPS", seller="Boreal", name="Night Market"):
    """Tables as {name: (columns, *rows)}. The users come last, as they do in a dump."""
    return {
        f"{prefix}config": ("config_name config_value", ("sitename", name)),
        f"{prefix}posts": (
            "post_id topic_id poster_id post_time enable_sig post_username post_subject post_text bbcode_uid",
            (10, 7, 2, 1600000000, 1, "", "VPS", text, ""),
            (11, 7, 3, 1600000100, 1, "", "Re: VPS", "How much?", ""),
        ),
        f"{prefix}topics": ("topic_id topic_title topic_first_post_id", (7, "VPS &amp; VDS", 10)),
        f"{prefix}users": (
            "user_id username user_password user_email user_sig",
            (1, "Anonymous", "", "", ""),
            (2, seller, HASH, MAIL, ""),
            (3, "buyer", HASH, MAIL, ""),
        ),
    }


def _values(row, quote):
    return ",".join("NULL" if one is None else quote(one) if isinstance(one, str) else str(one) for one in row)


def _mysql_string(text):
    escapes = {"\\": "\\\\", "'": "\\'", '"': '\\"', "\n": "\\n", "\r": "\\r", "\0": "\\0", "\x1a": "\\Z"}
    return f"'{text.translate(str.maketrans(escapes))}'"


def mysqldump(tables, quote=_mysql_string):
    dump = "-- MySQL dump 10.13\n/*!40101 SET NAMES utf8 */;\n"
    for name, (columns, *rows) in tables.items():
        definitions = "".join(f"  `{column}` decimal(8,2) DEFAULT 'a,b',\n" for column in columns.split())
        dump += f"CREATE TABLE `{name}` (\n{definitions}  KEY `k` (`a`,`b`)\n) ENGINE=InnoDB;\n"
        if rows:
            dump += f"INSERT INTO `{name}` VALUES {','.join(f'({_values(row, quote)})' for row in rows)};\n"
    return dump


def phpmyadmin(tables):
    return mysqldump(tables, lambda text: "'" + text.replace("\\", "\\\\").replace("'", "''") + "'")


def hexadecimal(tables):
    return mysqldump(tables, lambda text: f"0x{text.encode().hex()}" if text else "''")


def pg_copy(tables):
    escapes = str.maketrans({"\\": "\\\\", "\n": "\\n", "\r": "\\r", "\t": "\\t", "\b": "\\b"})
    dump = "--\n-- PostgreSQL database dump\n--\n\\restrict abc\nSET standard_conforming_strings = on;\n"
    for name, (columns, *rows) in tables.items():
        lines = ("\t".join("\\N" if one is None else str(one).translate(escapes) for one in row) for row in rows)
        dump += f'COPY public."{name}" ({", ".join(columns.split())}) FROM stdin;\n'
        dump += "".join(f"{line}\n" for line in lines) + "\\.\n\n"
    return dump


def pg_inserts(tables, quote=lambda text: "'" + text.replace("'", "''") + "'"):
    return "-- PostgreSQL database dump\n" + "".join(
        f"INSERT INTO public.{name} ({', '.join(columns.split())}) VALUES ({_values(row, quote)});\n"
        for name, (columns, *rows) in tables.items()
        for row in rows
    )


def pg_escaped(tables):
    return pg_inserts(tables, lambda text: "E'" + text.replace("\\", "\\\\").replace("'", "''") + "'::text")


def sqlite_database(tables, path=":memory:"):
    connection = sqlite3.connect(path)
    for name, (columns, *rows) in tables.items():
        connection.execute(f"CREATE TABLE {name} ({', '.join(columns.split())})")
        connection.executemany(f"INSERT INTO {name} VALUES ({', '.join('?' * len(columns.split()))})", rows)
    connection.commit()
    return connection


def sqlite_dump(tables):
    return "\n".join(sqlite_database(tables).iterdump())


def opened(folder, content, **options):
    path = folder / "forum.sql"
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    file = File(path, path.name, Options(**options))
    return read_sqlite(file) or read_dump(file)


def read(folder, content, **options):
    """The posts, and the reasons for the rows rejected."""
    rows = list(opened(folder, content, **options).rows)
    return [row for row in rows if isinstance(row, Row)], [row.reason for row in rows if isinstance(row, Rejected)]
