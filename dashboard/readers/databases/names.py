"""The names of tables and columns in a statement, from sqlglot's tokens."""

from functools import lru_cache
from typing import TYPE_CHECKING

from dashboard.readers.databases.syntax import MYSQL

if TYPE_CHECKING:
    from sqlglot.tokenizer_core import Token

_CONSTRAINTS = {"primary", "unique", "constraint", "foreign", "check", "like", "exclude"}
_MYSQL_CONSTRAINTS = _CONSTRAINTS | {"key", "index", "fulltext", "spatial"}


def _tokens(written: bytes, dialect: str) -> "list[Token]":
    import sqlglot  # slow to import

    text = written.decode(errors="replace")
    try:
        # SQLite's dialect knows every way to quote a name.
        return sqlglot.tokenize(text, "mysql" if dialect == MYSQL else "sqlite")
    except sqlglot.TokenError:
        return []


@lru_cache(maxsize=1024)
def table_name(written: bytes, dialect: str) -> tuple[str, str]:
    """The schema, if it is given, and the name."""
    *schemas, name = "".join(token.text for token in _tokens(written, dialect)).split(".")
    return ".".join(schemas), name


@lru_cache(maxsize=1024)
def column_names(written: bytes, dialect: str, defined: bool = False) -> list[str]:
    """From the list in brackets that begins `written`. Among definitions, those of keys are left out."""
    constraints = (_MYSQL_CONSTRAINTS if dialect == MYSQL else _CONSTRAINTS) if defined else set()
    names, depth, begins = [], 0, False
    for token in _tokens(written, dialect):
        kind = token.token_type.name
        if begins and (kind in ("IDENTIFIER", "STRING") or token.text.lower().partition(" ")[0] not in constraints):
            names.append(token.text)
        depth += (kind == "L_PAREN") - (kind == "R_PAREN")
        if not depth:
            break
        begins = depth == 1 and kind in ("L_PAREN", "COMMA")
    return names
