"""Undoes what a scraper did to a whole column. One post's backslashes, as in a path or shell code, are left alone."""

import re
from collections.abc import Callable

from dashboard.readers.columns.profile import Profile

_STRING = r"""[bu]?(?:'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+")"""
_REPR = re.compile(_STRING, re.DOTALL)
_LIST = re.compile(rf"\[{_STRING}(?:, ?{_STRING})*+\]", re.DOTALL)
_ESCAPE = re.compile(r"""(?:\\x[0-9a-f]{2})+|(?:\\u[0-9a-f]{4})+|\\U000[0-9a-f]{5}|\\[nrt'"\\]""")
_HIGH = re.compile(r"\\x[89a-f][0-9a-f]|\\u[0-9a-f]{4}")
_LOW = re.compile(r"\\x[0-7][0-9a-f]")
_PLAIN = {"n": "\n", "r": "\r", "t": "\t"}
# phpBB's, which scrapers leave glued to the text.
_RULER = re.compile(r"(?<!_)_{17}(?!_)")


def restorer(cells: Profile) -> Callable[[str], str] | None:
    if cells.share(_LIST.fullmatch) > 0.9:
        return _from_list
    if cells.share(_REPR.fullmatch) > 0.9 and cells.share(lambda cell: cell.endswith("'")):
        return _from_repr
    escaped = [cell for cell in cells.cells if "\\" in cell]
    if not escaped:
        return None
    broken = sum("\\n" in cell for cell in escaped)
    many = broken >= max(2, len(cells.cells) / 10) or "\\n\\n" in escaped[0]
    others = sum("\\" in _ESCAPE.sub("", cell) for cell in escaped)
    if many and others <= broken / 10 and not any("\n" in cell for cell in cells.cells):
        return _unescaped_words
    if sum(bool(_HIGH.search(cell)) for cell in escaped) > 1 and all(map(str.isascii, cells.cells)):
        return _unescaped_words
    return None


def has_glued_signatures(cells: Profile) -> bool:
    return cells.share(_RULER.search) >= 0.1 and sum(bool(_RULER.search(cell)) for cell in cells.some) > 1


def with_signature_marked(text: str) -> str:
    parts = _RULER.split(text) if "____" in text else []
    return f"{parts[0]}\n[sig]{parts[1]}[/sig]" if len(parts) == 2 else text


def _from_list(cell: str) -> str:
    return "\n".join(map(_from_repr, _REPR.findall(cell))) if _LIST.fullmatch(cell.strip()) else cell


def _from_repr(cell: str) -> str:
    return _ESCAPE.sub(_character, cell.strip().lstrip("bu")[1:-1]) if _REPR.fullmatch(cell.strip()) else cell


def _unescaped_words(cell: str) -> str:
    return _ESCAPE.sub(_character, cell) if "\\" in cell and not _LOW.search(cell) else cell


def _character(escape: re.Match[str]) -> str:
    kind = escape[0][1]
    if kind not in "xuU":
        return _PLAIN.get(kind, kind)
    data = bytes.fromhex(escape[0].replace(f"\\{kind}", ""))
    if kind != "x":
        return data.decode("utf-16-be" if kind == "u" else "utf-32-be", "replace")
    try:
        return data.decode()
    except UnicodeDecodeError:
        # A lone byte is a Western accent or quotation mark, and a run of them a Russian word.
        return data.decode("cp1251" if len(data) > 2 else "cp1252", "replace")
