"""Reads a chat that was saved as a page, by the selectors in chats.toml."""

import tomllib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from selectolax.lexbor import LexborNode

from dashboard.readers.lookup import Lookup
from dashboard.readers.pages.clock import captured_at, zone_of
from dashboard.readers.pages.engines import Scope
from dashboard.readers.pages.fields import id_in
from dashboard.readers.pages.page import Page, words
from dashboard.readers.records import Contents, Rejected, Row
from dashboard.readers.telegram.chat import Chat, Message
from dashboard.readers.telegram.html_export import text_of


@dataclass(frozen=True)
class ChatEngine:
    marker: str
    message: str
    name: str
    text: str
    id: Sequence[str]
    author: Sequence[str]
    date: Sequence[str]
    answers: Sequence[str]
    notice: str
    name_prefix: str = ""
    origin: Sequence[str] = ()
    buttons: str = ""
    in_runs: bool = False


@cache
def _engines() -> dict[str, ChatEngine]:
    tables = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    return {kind: ChatEngine(**table) for kind, table in tables.items()}


def chat_contents(page: Page) -> Contents | None:
    for kind, engine in _engines().items():
        if engine.marker in page.html and (messages := page.tree.css(engine.message)):
            name = next(Scope(page.tree.css("html")[0], {}).values([engine.name]), "")
            if engine.name_prefix:
                name = engine.name_prefix + name.partition("/")[0].lower()
            rows = list(_rows(page, engine, messages, name))
            zone = zone_of(page, "\n".join(row.text for row in rows if isinstance(row, Row)))
            return Contents(f"{kind} page", iter(rows), site=name, captured=captured_at(page), time_zone=zone)
    return None


def _rows(page: Page, engine: ChatEngine, messages: list[LexborNode], name: str) -> Iterator[Row | Rejected]:
    notices = {node.mem_id for node in page.tree.css(engine.notice)}
    sender = ""
    with Lookup(1) as lookup:
        chat = Chat(name, lookup, name)
        for number, node in enumerate(messages, 1):
            scope = Scope(node, {})
            message_id = id_in(scope.first(engine.id))
            if node.mem_id in notices:
                yield chat.service(number, message_id, words(node))
                continue
            text = next(scope.nodes(engine.text), None)
            scope.private = {text.mem_id} if text else set()
            sender = scope.first(engine.author) or (sender if engine.in_runs else "")
            markup = text_of(text, list(scope.nodes(engine.buttons)) if engine.buttons else [])
            answers = id_in(scope.first(engine.answers))
            # A forward under the channel's own name may be a namesake's, so it is a quote too.
            origin = next(scope.values(engine.origin), None)
            yield chat.post(number, Message(message_id, sender, "", scope.date(engine.date), markup, answers, origin))
