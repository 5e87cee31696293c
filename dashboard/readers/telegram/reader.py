"""Recognises the exports of Telegram Desktop."""

import re

from dashboard.readers.files import File
from dashboard.readers.records import Contents

_CHAT = (
    re.compile(r'"messages"\s*:\s*\['),
    re.compile(r'"type"\s*:\s*"(?:message|service)"'),
    re.compile(r'"(?:from_id|actor_id|date_unixtime|text_entities)"\s*:|"type"\s*:\s*"\w+_(?:chat|channel|\w*group)"'),
)
# An account's export may have many contacts before its first message.
_ACCOUNT = re.compile(
    r'"about"\s*:\s*"(?:Here is the data you requested|This page lists all chats)'
    r'|"personal_information"\s*:\s*\{\s*"user_id"'
)
_PAGE = re.compile(
    r"""class=["']page_body chat_page["']|class=["']message (?:default clearfix|service)[^<>]{0,20} id=["']message"""
)


def read_telegram_json(file: File) -> Contents | None:
    if not _begins_with(file, b"{"):
        return None
    if not (all(mark.search(file.opening) for mark in _CHAT) or _ACCOUNT.search(file.opening)):
        return None
    from dashboard.readers.telegram.json_export import json_contents

    return json_contents(file)


def read_telegram_html(file: File) -> Contents | None:
    if not _begins_with(file, b"<") or not _PAGE.search(file.opening):
        return None
    from dashboard.readers.telegram.html_export import html_contents

    return html_contents(file)


def _begins_with(file: File, character: bytes) -> bool:
    """In any encoding, and without a guess at it, which a dump with blobs would fail."""
    return file.head.lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith(character)
