"""messages.html, messages2.html and so on. Telegram Desktop puts a thousand messages in each."""

import re
from collections.abc import Iterator

from selectolax.lexbor import LexborHTMLParser, LexborNode

from dashboard.readers.files import File
from dashboard.readers.records import Contents, Rejected, Row
from dashboard.readers.telegram.chat import DELETED, Chat, Message, link, plain, quote
from extraction.errors import InputError

LARGEST_PAGE = 30 * 1024**2
_DEEPEST = 50
_DATE = re.compile(r"(\d\d)\.(\d\d)\.(\d{4}) (\d\d:\d\d:\d\d)(?: UTC([+-]\d\d:\d\d))?")
_DAY = re.compile(r"\d{1,2} \w+ \d{4}")
_REPLY = re.compile(r"go_to_message(\d+)")
_VIA_BOT = re.compile(r" via @\w+$")


def html_contents(file: File) -> Contents:
    if file.path.stat().st_size > LARGEST_PAGE:
        raise InputError(f"The page is larger than {LARGEST_PAGE // 1024**2} MB. Export the chat as JSON.")
    page = LexborHTMLParser(file.path.read_bytes().decode(file.encoding, "replace"))
    header = page.css_first(".page_header .text")
    name = header.text().strip() if header else ""
    return Contents("Telegram export (HTML)", _rows(file, page, name), file.encoding, name)


def _rows(file: File, page: LexborHTMLParser, name: str) -> Iterator[Row | Rejected]:
    number, sender, colour, origin = 0, "", "", ""
    with file.open_notes() as lookup:
        chat = Chat(name, lookup, file.name)
        for node in page.css(".history > .message"):
            message_id, classes = (node.id or "").removeprefix("message"), _classes(node)
            if "service" in classes:
                if not _DAY.fullmatch(notice := node.text().strip()):  # the line between two days is no message
                    yield chat.service(number := number + 1, message_id, notice)
                continue
            parts = _parts(_parts(node).get("body"))
            # A run of messages names its sender once, and a run of forwards their origin.
            if "from_name" in parts or "joined" not in classes:
                sender, colour, origin = _name(parts.get("from_name")), _colour(node), ""
            date = _date(parts.get("date"))
            if forwarded := "forwarded" in parts:
                inner = _parts(parts["forwarded"])
                origin = _name(inner["from_name"]) if "from_name" in inner else origin
                parts |= inner
            own = not forwarded or (origin == sender and sender not in ("", DELETED))
            reply = _REPLY.search(parts["reply_to"].html or "") if "reply_to" in parts else None
            message = Message(
                message_id, sender, "", date, _text(parts), reply[1] if reply else "", None if own else origin, colour
            )
            yield chat.post(number := number + 1, message)


def _classes(node: LexborNode) -> list[str]:
    return (node.attrs.get("class") or "").split()


def _parts(node: LexborNode | None) -> dict[str, LexborNode]:
    """Its children by each of their classes. Of a forward's picture and its body, the body comes last."""
    return {name: child for child in node.iter() if child.is_element_node for name in _classes(child)} if node else {}


def _name(node: LexborNode | None) -> str:
    return _VIA_BOT.sub("", node.text(deep=False).strip()) if node else ""


def _colour(message: LexborNode) -> str:
    """Not that of a forward's origin, whose picture lies deeper."""
    wrap = _parts(message).get("userpic_wrap")
    return next((name for name in _parts(wrap) if name.removeprefix("userpic").isdecimal()), "")


def _date(node: LexborNode | None) -> str:
    written = (node.attrs.get("title") or "") if node else ""
    date = _DATE.fullmatch(written)
    return f"{date[3]}-{date[2]}-{date[1]}T{date[4]}{date[5] or ''}" if date else written


def _text(parts: dict[str, LexborNode]) -> str:
    buttons = parts["bot_buttons_table"].css("a[href*=':']") if "bot_buttons_table" in parts else []
    return text_of(parts.get("text"), buttons)


def text_of(node: LexborNode | None, buttons: list[LexborNode]) -> str:
    text = _markup(node, 0).strip() if node else ""
    return text + "".join("\n" + link(plain(one.text().strip()), one.attrs.get("href") or "") for one in buttons)


def _markup(node: LexborNode, depth: int) -> str:
    if node.is_text_node or depth > _DEEPEST:
        return plain(node.text())
    if node.tag == "br":
        return "\n"
    inner = "".join(_markup(child, depth + 1) for child in node.iter(include_text=True))
    if node.tag == "a":
        return link(inner, node.attrs.get("href") or "")
    is_discords_quote = node.tag == "div" and "chatlog__markdown-quote" in _classes(node)
    return quote(inner) if node.tag == "blockquote" or is_discords_quote else inner
