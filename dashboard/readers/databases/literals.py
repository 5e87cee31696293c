"""An SQL value as the bytes that it stands for."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache

from dashboard.readers.databases.syntax import MYSQL, Dialect, compiled, string
from dashboard.readers.databases.window import Pattern

_Match = re.Match[bytes]
_MYSQL_ESCAPES = {b"0": b"\0", b"b": b"\b", b"n": b"\n", b"r": b"\r", b"t": b"\t", b"Z": b"\x1a"}
_MYSQL_ESCAPES |= {b"%": b"\\%", b"_": b"\\_"}
_POSTGRESQL_ESCAPES = {b"b": b"\b", b"f": b"\f", b"n": b"\n", b"r": b"\r", b"t": b"\t", b"v": b"\v"}
_MYSQL_ESCAPE = {quote: compiled(rf"\\(.)|{chr(quote) * 2}") for quote in b"'\""}
_POSTGRESQL_ESCAPE = r"\\(?:([0-7]{1,3})|x([0-9A-Fa-f]{1,2})|u([0-9A-Fa-f]{4})|U(000[0-9A-Fa-f]{5})|(.))"
_E_ESCAPE, _COPY_ESCAPE = compiled(_POSTGRESQL_ESCAPE + "|''"), compiled(_POSTGRESQL_ESCAPE)
_UNISTR_ESCAPE = compiled(r"\\(?:u([0-9A-Fa-f]{4})|\\)")
_UNLIKE_PYTHON = compiled(r"""\\(?![nrt"'\\])""")
_WORDS = {b"null": b"", b"default": b"", b"true": b"1", b"false": b"0"}


@lru_cache
def literal_reader(dialect: Dialect) -> Callable[[bytes], bytes]:
    def read(written: bytes) -> bytes:
        if written.isdigit():
            return written
        if written[:1] == b"'" == written[-1:]:
            inner = written[1:-1]
            if dialect.backslashes and inner.count(b"'") == inner.count(b"\\'") and b"\\\\'" not in inner:
                return _unescape(inner, dialect)
            if not dialect.backslashes and b"'" not in inner:
                return inner
        word = _WORDS.get(written.strip().lower()) if len(written) < 10 else None
        return _evaluate(written, dialect) if word is None else word

    return read


def copy_field(written: bytes) -> bytes:
    """A field of PostgreSQL's COPY."""
    if b"\\" not in written:
        return written
    if written == b"\\N":
        return b""
    return _COPY_ESCAPE.sub(_postgresql, written) if _UNLIKE_PYTHON.search(written) else _as_python(written)


def _unescape(inner: bytes, dialect: Dialect, quote: int = ord("'"), doubled: bool = False) -> bytes:
    if not doubled and b"\\" not in inner:
        return inner
    if not doubled and not _UNLIKE_PYTHON.search(inner):
        return _as_python(inner)
    if dialect.name == MYSQL:
        return _MYSQL_ESCAPE[quote].sub(_mysql, inner)
    return _E_ESCAPE.sub(_postgresql, inner)


def _as_python(inner: bytes) -> bytes:
    """The usual escapes are Python's too, whose codec is far quicker than a substitution."""
    return inner.decode("unicode_escape").encode("latin-1")


def _mysql(escape: _Match) -> bytes:
    return _MYSQL_ESCAPES.get(escape[1], escape[1]) if escape[1] else escape[0][:1]


def _postgresql(escape: _Match) -> bytes:
    octal, byte, short, long, other = escape.groups()
    if octal or byte:
        return bytes([int(octal, 8) % 256 if octal else int(byte, 16)])
    if short or long:
        return _character(short or long)
    return _POSTGRESQL_ESCAPES.get(other, other) if other else b"'"


def _character(digits: bytes) -> bytes:
    return chr(int(digits, 16)).encode(errors="replace")


@lru_cache
def _tokens(dialect: Dialect) -> Pattern:
    return compiled(
        rf"(?P<prefix>\b[XxEe])?(?P<string>(?:{string(dialect)})++)"
        r"|(?P<tag>\$\w*+\$)(?P<dollars>.*?)(?:(?P=tag)|\Z)|0x(?P<hex>\w++)|(?P<number>-?\d[\d.]*+)"
        r"|::[\w ]++(?:\([\d, ]*+\))?|(?P<call>\w*+)\s?\(|\w++|[,)]"
    )


def _evaluate(written: bytes, dialect: Dialect) -> bytes:
    """Joins the strings and numbers of an expression. Introducers, casts and `||` change no bytes, so are passed by."""
    calls: list[tuple[bytes, list[bytearray]]] = [(b"", [bytearray()])]
    for token in _tokens(dialect).finditer(written):
        arguments = calls[-1][1]
        if token["call"] is not None:
            calls.append((token["call"].lower(), [bytearray()]))
        elif token[0] == b",":
            arguments.append(bytearray())
        elif token[0] == b")" and len(calls) > 1:
            result = _call(calls.pop()[0], [bytes(argument) for argument in arguments])
            calls[-1][1][-1] += result
        elif token["string"]:
            arguments[-1] += _string(token["string"], (token["prefix"] or b"").lower(), dialect)
        else:
            arguments[-1] += _from_hex(token["hex"]) if token["hex"] else token["dollars"] or token["number"] or b""
    return bytes(calls[0][1][0])


def _string(quoted: bytes, prefix: bytes, dialect: Dialect) -> bytes:
    quote, inner = quoted[:1], quoted[1:-1]
    if prefix == b"x":
        return _from_hex(inner)
    if dialect.backslashes or prefix == b"e":
        return _unescape(inner, dialect, quote[0], doubled=True)
    return inner.replace(quote * 2, quote)


def _call(name: bytes, arguments: list[bytes]) -> bytes:
    """The few functions in which dump tools spell a string."""
    match name, arguments:
        case b"unhex", [digits]:
            return _from_hex(digits)
        case b"replace", [text, old, new] if len(new) <= len(old):
            return text.replace(old, new)
        case b"char" | b"chr", _:
            return bytes(int(code) % 128 for code in arguments if code.isdigit() and len(code) <= 3)
        case b"unistr", [text]:
            return _UNISTR_ESCAPE.sub(lambda escape: _character(escape[1]) if escape[1] else b"\\", text)
        case b"concat", _:
            return b"".join(arguments)
    return arguments[0]


def _from_hex(digits: bytes) -> bytes:
    with suppress(ValueError):
        return bytes.fromhex(digits.decode())
    return digits
