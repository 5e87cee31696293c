"""result.json, of one chat or of a whole account."""

from collections.abc import Iterator
from contextlib import suppress
from decimal import Decimal
from typing import Any

import ijson

from dashboard.readers.files import File
from dashboard.readers.records import Contents, Rejected, Row, reject
from dashboard.readers.telegram.chat import DELETED, Chat, Message, link, plain, quote
from dashboard.readers.telegram.json_stream import stream_messages
from extraction.decoding import open_text

# A number or an escape that Python cannot hold raises one of the others from ijson's C code.
_BROKEN = (ijson.JSONError, ValueError, ArithmeticError, SystemError)


def json_contents(file: File) -> Contents:
    contents = Contents("Telegram export (JSON)", iter(()), file.encoding)
    contents.rows = _rows(file, contents)
    return contents


def _rows(file: File, contents: Contents) -> Iterator[Row | Rejected]:
    number, current, names = 0, None, set[str]()
    with open_text(file.path, file.encoding) as text, file.open_notes() as lookup:
        try:
            for number, (about, message) in enumerate(stream_messages(text), 1):
                if about is not current:
                    current, name = about, _chat_name(about, names, file)
                    chat = Chat(name, lookup, file.name, name if about["listed"] else "")
                    contents.site = "" if about["listed"] else name
                yield _row(chat, number, message)
        except _BROKEN:
            yield reject(
                number + 1, f"The file is cut short or damaged after message {number:,}. The rest is lost.", ""
            )


def _chat_name(about: dict[str, Any], taken: set[str], file: File) -> str:
    if "name" not in about and not about["listed"]:  # a program that sorts keys puts it after the messages
        about = _after_reading(file)
    name = _word(about.get("name")).strip()
    if about["listed"] and (not name or name in taken):
        name = f"{name or 'Chat'} ({_word(about.get('id')) or len(taken)})"
    taken.add(name)
    return name


def _after_reading(file: File) -> dict[str, Any]:
    about = {"listed": False}
    with open_text(file.path, file.encoding) as text, suppress(*_BROKEN):
        for about, _ in stream_messages(text):  # noqa: B007
            pass
    return about


def _row(chat: Chat, number: int, message: Any) -> Row | Rejected:
    if not isinstance(message, dict):
        return reject(number, "It is not a message.", str(message))

    def field(name: str) -> str:
        return _word(message.get(name))

    if field("type") == "service":
        return chat.service(number, field("id"), f"{field('actor')}: {field('action')} {field('title')}".strip())
    sender, sender_id, origin = field("from"), field("from_id"), None
    if "forwarded_from" in message:
        # Forwarding one's own advert is saying it again.
        own = (
            field("forwarded_from_id") == sender_id
            if field("forwarded_from_id")
            else sender and field("forwarded_from") == sender
        )
        origin = None if own else field("forwarded_from") or DELETED
    text = _markup(message.get("text") or message.get("text_entities")).strip() + _buttons(
        message.get("inline_bot_buttons")
    )
    reply_to = "" if "reply_to_peer_id" in message else field("reply_to_message_id")
    # `date` is the local time of whoever made the export.
    date = field("date_unixtime") or field("date")
    return chat.post(number, Message(field("id"), sender, sender_id, date, text, reply_to, origin))


def _word(value: object) -> str:
    if isinstance(value, Decimal):  # pandas writes the id 17 as 17.0
        return str(value).removesuffix(".0")
    return str(value) if isinstance(value, str | int) else ""


def _markup(text: object) -> str:
    if isinstance(text, list):
        return "".join(map(_markup, text))
    if not isinstance(text, dict):
        return plain(_word(text))
    words = _markup(text.get("text"))
    return quote(words) if text.get("type") == "blockquote" else link(words, _word(text.get("href")))


def _buttons(rows: object) -> str:
    buttons = [one for row in rows if isinstance(row, list) for one in row] if isinstance(rows, list) else []
    return "".join(
        "\n" + link(plain(_word(button.get("text"))), _word(button.get("data")))
        for button in buttons
        if isinstance(button, dict) and button.get("type") == "url"
    )
