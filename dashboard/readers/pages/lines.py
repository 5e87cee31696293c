"""A body while it is being written: its lines, with quotes and signatures among them."""

import re
from html import escape, unescape
from typing import NamedTuple

from dashboard.readers.dates import is_date
from dashboard.readers.pages.quotes import quoted_author

_OWN_TAG = re.compile(r"<[^>]*>")
_QUOTE_AUTHORS = ("data-quote", "data-author", "data-username", "data-ipsquote-username", "data-cite")


class Region(NamedTuple):
    html: str
    author: str = ""
    signature: bool = False


def joined(items: list[str | Region]) -> str:
    lines = []
    for item in items:
        if isinstance(item, str):
            lines.append(item)
        elif item.html and item.signature:
            while lines and not lines[-1]:
                lines.pop()
            lines.append(f'<div class="signature">{item.html}</div>')
        elif item.html:
            author = f' data-author="{escape(item.author)}"' if item.author else ""
            lines.append(f"<blockquote{author}>{item.html}</blockquote>")
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip()


def plain(line: str) -> str:
    return unescape(_OWN_TAG.sub("", line)).strip()


def head_of(item: str | Region) -> str | None:
    if isinstance(item, str):
        return quoted_author(plain(item)) if len(item) < 1000 else None
    return None if item.html or item.signature else item.author


def make_quote(items: list[str | Region], start: int, attributes: dict[str, str | None]) -> None:
    """Puts one quote in place of the items from `start` on."""
    author = next((name for key in _QUOTE_AUTHORS if (name := attributes.get(key))), "")
    inner = [item for at, item in enumerate(items[start:]) if item != "" or at]
    if author and inner and isinstance(inner[0], str) and re.fullmatch(r"\S{1,40}:", plain(inner[0])):
        del inner[0]
    # The line that names the author stands in the box or just above it.
    for _ in range(3):
        if inner and (name := head_of(inner[0])) is not None and not (name and author and name != author):
            author = author or name
            del inner[0]
            if len(inner) > 1 and isinstance(inner[0], str) and ":" in inner[0] and is_date(plain(inner[0])):
                del inner[0]
    if inner and start and (above := head_of(items[start - 1])) is not None:
        author, start = above or author, start - 1
    only = inner[0] if len(inner) == 1 else ""
    if isinstance(only, Region) and not (author and only.author and author != only.author):
        items[start:] = [Region(only.html, author or only.author)]
    else:
        items[start:] = [Region(joined(inner), author)]
