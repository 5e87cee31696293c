"""The messages of result.json, one at a time."""

from collections.abc import Iterator
from typing import Any, TextIO

import ijson

from extraction.errors import InputError

_Events = Iterator[tuple[str, Any]]
_DEEPEST = 30
_STARTS, _ENDS = ("start_map", "start_array"), ("end_map", "end_array")


class _AsUtf8:
    """ijson reads only UTF-8, and an editor may have saved the file otherwise."""

    def __init__(self, file: TextIO) -> None:
        self.file = file

    def read(self, size: int) -> bytes:
        return self.file.read(size).removeprefix("\ufeff").encode(errors="replace")


def stream_messages(file: TextIO) -> Iterator[tuple[dict[str, Any], Any]]:
    """Each message, after what has been said of its chat so far. A chat keeps one and the same dictionary."""
    events = ijson.basic_parse(_AsUtf8(file))
    if next(events)[0] == "start_map":
        yield from _within(events, 0)


def _within(events: _Events, depth: int) -> Iterator[tuple[dict[str, Any], Any]]:
    """A chat is the whole file, or an item of `chats.list` or `left_chats.list`."""
    chat: dict[str, Any] = {"listed": depth > 0}
    for event, name in events:
        if event == "end_map":
            return
        event, value = next(events)
        if event == "start_map" and not depth and name in ("chats", "left_chats"):
            yield from _within(events, 1)
        elif event == "start_array" and (name == "messages" or (depth == 1 and name == "list")):
            for event, value in events:
                if event == "end_array":
                    break
                if name == "list" and event == "start_map":
                    yield from _within(events, 2)
                else:
                    yield chat, _value(events, event, value, 0)
        elif event in _STARTS:
            _skip(events)
        elif name in ("name", "id"):
            chat[name] = value


def _value(events: _Events, event: str, value: Any, depth: int) -> Any:
    if event not in _STARTS:
        return value
    if depth > _DEEPEST:
        raise InputError(f"A message is nested more than {_DEEPEST} levels deep, which none of Telegram's is.")
    items = []
    for inner, item in events:
        if inner in _ENDS:
            break
        items.append(_value(events, inner, item, depth + 1) if inner in _STARTS else item)
    return dict(zip(items[::2], items[1::2], strict=True)) if event == "start_map" else items


def _skip(events: _Events) -> None:
    depth = 1
    while depth:
        event = next(events)[0]
        depth += (event in _STARTS) - (event in _ENDS)
