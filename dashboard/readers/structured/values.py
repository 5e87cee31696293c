"""JSON's values as cells."""

from typing import Any

from dashboard.readers.columns.names import roles_of
from dashboard.readers.columns.posts import quoted
from dashboard.readers.pages.body import compact
from dashboard.readers.pages.page import parse

_PIECE_KEYS = frozenset({"type", "text", "href", "url", "value", "content"})
_DEEPEST = 10


def cell_of(value: Any, depth: int = 0) -> str:
    if isinstance(value, str):
        return value
    if value is None or depth > _DEEPEST:
        return ""
    if isinstance(value, list):
        return "\n".join(filter(None, (cell_of(member, depth + 1) for member in value)))
    if isinstance(value, dict):
        if is_peer(value):
            return "".join(cell_of(member, depth + 1) for key, member in value.items() if key != "_")
        # MongoDB wraps its values, as in {"$date": {"$numberLong": "1554300300000"}}.
        if len(value) == 1 and "type" not in value:
            return cell_of(next(iter(value.values())), depth + 1)
        text = cell_of(value.get("text") or value.get("value") or value.get("content"), depth + 1)
        target = cell_of(value.get("href") or value.get("url"), depth + 1)
        text = f'[url="{target}"]{text}[/url]' if target and text else text or target
        return quoted(text) if value.get("type") in ("quote", "blockquote") else text
    if isinstance(value, bytes):
        return value.decode(errors="surrogateescape")
    return str(value).lower() if isinstance(value, bool) else str(value)


def is_peer(value: dict[Any, Any]) -> bool:
    """Telethon writes a sender's id as {"_": "PeerUser", "user_id": 17}."""
    return len(value) == 2 and str(value.get("_")).startswith("Peer")


def uncooked(html: str) -> str:
    """Discourse's HTML without its icons and link previews, as it is taken from a saved page."""
    body = parse(html).tree.body
    return compact([body] if body else [], None, "")


def is_rich_text(members: list[Any]) -> bool:
    """Whether these are the pieces of one text, rather than posts."""
    return all(
        member.keys() <= _PIECE_KEYS and bool(member.keys() & {"type", "href", "url"})
        if isinstance(member, dict)
        else isinstance(member, str)
        for member in members
    )


def quotes_of(value: Any) -> str:
    members = value if isinstance(value, list) else [value]
    # One plain quote is left unmarked, so that it can be found in the text if it was copied from there.
    if len(members) == 1 and isinstance(members[0], str):
        return members[0]
    pairs = [
        (_part(one, "text"), _part(one, "author")) if isinstance(one, dict) else (cell_of(one), "") for one in members
    ]
    return "\n".join(quoted(text, author) for text, author in pairs if text.strip() and not text.isdecimal())


def _part(quote: dict[str, Any], role: str) -> str:
    wanted = (role, "quote" if role == "text" else "quoted_author")
    ranks = {key: rank for key in quote for one in wanted if (rank := roles_of(key).get(one)) is not None}
    value = quote[min(ranks, key=lambda key: ranks[key])] if ranks else ""
    return cell_of(
        value.get("username") or value.get("name") if role == "author" and isinstance(value, dict) else value
    )
