"""Where SQL's strings, values and statements end.

sqlglot reads the names in a statement, but not its rows. Its tokenizer needs a whole statement as text, which a blob is
not, and is many times slower than these patterns (see benchmarks/dumps.py). They also capture only the columns asked
for. Every repeat is possessive, so time is linear.
"""

import re
from functools import lru_cache
from typing import NamedTuple

from dashboard.readers.databases.window import Pattern

MYSQL, POSTGRESQL, SQLITE = "MySQL", "PostgreSQL", "SQLite"
COMMENT = r"--[^\n]*+|\#[^\n]*+|/\*(?:[^*]++|\*(?!/))*+(?:\*/|\Z)"
_GAP = rf"\s*+(?:(?:{COMMENT})\s*+)*+"
# sqlite3 writes line breaks as replace(replace('…','\r',char(13)),'\n',char(10)).
_DEEPEST_CALL = 3


class Dialect(NamedTuple):
    name: str
    # Whether a backslash escapes in an ordinary string.
    backslashes: bool


def compiled(pattern: str) -> Pattern:
    return re.compile(pattern.encode(), re.DOTALL)


def string(dialect: Dialect) -> str:
    """A doubled quote reads as two strings that touch."""
    # Most strings end at their first quote, which the engine finds fastest.
    escaped = r"""'(?:[^']*+(?<!\\)'|(?:[^'\\]++|\\.)*+')|"(?:[^"\\]++|\\.)*+\""""
    standard = r"""'(?:(?<![Ee]')[^']*+|(?<=[Ee]')(?:[^'\\]++|\\.|'')*+)'|"[^"]*+\""""
    # A letter after the closing quote shows that the quotes are out of step.
    return rf"(?:{escaped if dialect.backslashes else standard})(?![\w\x80-\xff])"


@lru_cache
def statement_part(dialect: Dialect) -> Pattern:
    """Some more of a statement, up to its semicolon or a dollar sign."""
    comment = COMMENT if dialect.name == MYSQL else rf"(?!\#)(?:{COMMENT})"
    return compiled(rf"""(?:[^'"`;$\\/\#-]{{1,4096}}+|{string(dialect)}|`[^`\n]*+`|{comment}|[/\#-]){{1,512}}+""")


@lru_cache
def definitions(dialect: Dialect) -> Pattern:
    """Captures the rest of a CREATE TABLE, without stepping over it."""
    return re.compile(rb"(?=((?:%s|\$){1,32}+))" % statement_part(dialect).pattern, re.DOTALL)


def _value(dialect: Dialect) -> str:
    quoted = string(dialect)
    if dialect.name == POSTGRESQL:
        quoted += r"|\$\$.*?(?:\$\$|\Z)|\$\w++\$.*?(?:\$\w++\$|\Z)"
    call = "(?!)"
    for _ in range(_DEEPEST_CALL):
        call = rf"""\((?:[^'"();$\\]++|{quoted}|{call})*+\)"""
    return rf"""(?:[^'"(),;$\\]++|{quoted}|{call})*+"""


@lru_cache
def next_value(dialect: Dialect) -> Pattern:
    return compiled(rf"[(,]{_value(dialect)}")


# After a row: a comma, the statement's end, or a clause such as ON CONFLICT.
_AFTER_ROW = rf"{_GAP}(?P<more>,{_GAP})?(?(more)|(?=[;A-Za-z]|\Z))"


@lru_cache
def any_row(dialect: Dialect) -> Pattern:
    value = _value(dialect)
    return compiled(rf"(?P<row>\({value}(?:,{value})*+\)){_AFTER_ROW}")


@lru_cache(maxsize=256)
def row_of(dialect: Dialect, width: int, wanted: tuple[int, ...]) -> Pattern:
    """A row of `width` values, whose first groups are those at the ascending positions `wanted`."""
    value, parts, done = _value(dialect), [], 0
    for position in wanted:
        skipped = f"(?:{value},){{{position - done}}}+" if position > done else ""
        parts.append(rf"{skipped}\s*+({value})")
        done = position + 1
    rest = f"(?:,{value}){{{width - done}}}+" if width > done else ""
    return compiled(rf"\({','.join(parts)}{rest}\){_AFTER_ROW}")
