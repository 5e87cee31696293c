"""Makes posts of a chat's messages, whichever way they were exported.

A message that answers nothing opens a thread, as an advert on a forum does, and the replies to it join that thread.
Threads have no title: the name of a chat or topic is not the words of whoever spoke first.
"""

import html
import re
from collections import Counter
from typing import NamedTuple

from dashboard.readers.lookup import Lookup
from dashboard.readers.records import Rejected, Row, reject

DELETED = "Deleted Account"
# The names of a message's facts.
SENDER_ID, NAMESAKE = "telegram id", "possible namesake"
_MOST_REPLIES = 10
_SCHEME = re.compile(r"(?:https?://|mailto:|tel:)(?:t(?:elegram)?\.me/)?", re.IGNORECASE)
_ABSOLUTE = re.compile(r"[a-z][a-z0-9+.-]{1,20}:", re.IGNORECASE)


class Message(NamedTuple):
    id: str
    sender: str
    sender_id: str
    date: str
    # As HTML that the cleaner knows.
    text: str
    reply_to: str = ""
    # Whose words a forward carries. None for the sender's own.
    origin: str | None = None
    # The colour of the sender's initials. Telegram derives it from the account, and HTML has no other trace of that.
    colour: str = ""


class Chat:
    def __init__(self, name: str, lookup: Lookup, file_name: str, site: str = "") -> None:
        """`lookup` holds one value a key, and serves all the chats and files of an upload."""
        self.name, self.lookup, self.site = name, lookup, site
        self.scope = name or file_name
        self.first = ""
        self.earlier: Counter[str] = Counter()

    def service(self, number: int, message_id: str, what: str) -> Rejected:
        # Every message of a topic replies to the notice that created the topic.
        self._note("thread", message_id, "")
        return reject(number, "It is a service message, such as a notice that someone joined.", what)

    def post(self, number: int, message: Message) -> Row:
        root = self._root(message)
        if root:
            self._note("thread", message.id, root)
        text = message.text.strip()
        if text and message.origin is not None:
            text = quote(text, message.origin)
        # Every chat numbers its messages from 1, and one source may hold several chats.
        thread = f"{self.name[:200]}/{root or message.id}" if message.id else ""
        row = Row(number, message.id, thread, "", self._author(message), message.date, text)
        return row._replace(facts=self._facts(message), opens=not root, site=self.site)

    def _root(self, message: Message) -> str:
        """The message that began the exchange which this one continues, if any."""
        parent = message.reply_to
        self.first = self.first or message.id
        # The notice of a topic may lie before this file. Then only the number of its replies gives it away.
        if parent and (len(parent), parent) < (len(self.first), self.first):
            self.earlier[parent] += 1
            if self.earlier[parent] > _MOST_REPLIES:
                return ""
        return parent and self._recall("thread", parent, parent)

    def _author(self, message: Message) -> str:
        """Anyone can take a seller's name. Only the first to use it here keeps it bare."""
        name, sender = message.sender.strip(), message.sender_id
        if name in ("", DELETED):
            return sender and as_namesake(DELETED, sender)
        return name if not sender or self._first("name", name, sender) == sender else as_namesake(name, sender)

    def _facts(self, message: Message) -> tuple[tuple[str, str], ...]:
        if message.sender_id:
            return ((SENDER_ID, message.sender_id),)
        name, colour = message.sender.strip(), message.colour
        if colour and name not in ("", DELETED) and self._first("colour", name, colour) != colour:
            return ((NAMESAKE, "An earlier sender of this name has an avatar of another colour."),)
        return ()

    def _first(self, kind: str, key: str, value: str) -> str:
        if not (first := self._recall(kind, key, "")):
            self._note(kind, key, first := value)
        return first

    def _note(self, kind: str, key: str, value: str) -> None:
        self.lookup.add([(f"{kind} {key} {self.scope}", value)])

    def _recall(self, kind: str, key: str, default: str) -> str:
        return str((self.lookup.get(f"{kind} {key} {self.scope}") or [default])[0])


def as_namesake(name: str, sender_id: str) -> str:
    return f"{name} ({sender_id})"


def plain(text: str) -> str:
    """A chat has no BB-code, so whatever looks like a tag in it is text."""
    return html.escape(text, quote=False).replace("[", "&#91;")


def quote(markup: str, author: str = "") -> str:
    named = f' data-author="{html.escape(author)}"' if author else ""
    return f"<blockquote{named}>{markup}</blockquote>"


def link(markup: str, target: str) -> str:
    """A target that only repeats its words, as that of an @name does, or that is a file of the export, is left out."""
    words = _SCHEME.sub("", html.unescape(markup).lstrip("@"), count=1).rstrip("/")
    if not _ABSOLUTE.match(target) or _SCHEME.sub("", target, count=1).rstrip("/") == words:
        return markup
    return f'<a href="{html.escape(target)}">{markup}</a>'
