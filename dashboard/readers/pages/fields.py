"""A name, a date or an id out of the element that shows it."""

import re

from selectolax.lexbor import LexborNode

from dashboard.readers.dates import find_date
from dashboard.readers.pages.links import unprotected

REPLY = re.compile(r"(?:^|: )(?:Re|AW|Ответ|Отв) ?:", re.IGNORECASE)
_ID = re.compile(r"(?<![0-9a-z])[0-9a-f]{12,}$|\d+(?=\D*$)")
_MACHINE_DATE = re.compile(r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d.*|\d{9,10}(?:\d{3})?")
_DATE_ATTRIBUTES = ("datetime", "data-time", "data-timestamp", "data-utc", "date", "content", "title")
_LONGEST_LINE = 300


def name_of(node: LexborNode) -> str:
    """Without a script beside it, and with a name like an e-mail address restored."""
    pieces = []
    for part in node.traverse(include_text=True):
        if part.is_text_node and (parent := part.parent) and parent.tag not in ("script", "style"):
            hidden = parent.attrs.get("data-cfemail")
            pieces.append(unprotected(hidden) if hidden else part.text_content or "")
    return " ".join("".join(pieces).split())


def id_in(text: str) -> str:
    return found[0] if (found := _ID.search(text[-100:])) else ""


def stated_date(node: LexborNode) -> str:
    """What an element's attributes say, which is exact where its text says "2 days ago"."""
    attributes = node.attributes
    for key in _DATE_ATTRIBUTES:
        if _MACHINE_DATE.fullmatch(value := (attributes.get(key) or "").strip()):
            return value
    return find_date((attributes.get("title") or attributes.get("datetime") or "")[:_LONGEST_LINE])


def date_of(node: LexborNode) -> str:
    if stated := stated_date(node):
        return stated
    # A name such as "May 2000", or the date of an edit, may share the line.
    pieces = []
    for part in node.traverse(include_text=True):
        if part.is_text_node and (parent := part.parent):
            if not re.search("(?i)username|edit", parent.attrs.get("class") or "") or parent.mem_id == node.mem_id:
                pieces.append(part.text_content or "")
        elif part.tag == "span" and "edit" not in (part.attrs.get("class") or "") and (day := stated_date(part)):
            # MyBB puts the day in the title of "Yesterday", and the time after it.
            clock = re.match(r",? *\d\d?:\d\d(?: [AP]M)?", part.next.text() if part.next else "")
            return day + clock[0] if clock and ":" not in day else day
    return find_date(" ".join(" ".join(pieces).split()).replace(" ,", ",")[:_LONGEST_LINE])
