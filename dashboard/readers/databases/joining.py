"""A forum's posts, each joined to its thread and its author."""

import html
import re
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import lru_cache
from typing import NamedTuple

from dashboard.readers.databases.forums import Forum, Part
from dashboard.readers.databases.markup import CONVERTERS
from dashboard.readers.lookup import Lookup
from dashboard.readers.records import Rejected, Row, reject

_NO = (b"0", b"no", b"f")
_REMEMBERED = 2048
# Only whole ones: "R&reg" in a title is no trade mark.
_ENTITY = re.compile(r"&#?\w{1,10};")


class _Member(NamedTuple):
    name: str
    signature: str


class Join:
    """Posts are streamed. The other tables, which may lie anywhere in the file, are first copied to lookups."""

    def __init__(self, forum: Forum, decode: Callable[[bytes], str], cut: bool) -> None:
        self.unnamed = "user {} (named later in the dump)" if cut else "user {}"
        self.forum, self.decode, self.convert = forum, decode, CONVERTERS[forum.engine.markup]
        self.lookups: dict[str, tuple[Lookup, list[str]]] = {}
        self.faults: dict[str, None] = {}
        of_threads = forum.parts["threads"].columns if "threads" in forum.parts else {}
        self.has_openers = "opening" in of_threads and "first" not in of_threads
        self.member = lru_cache(_REMEMBERED)(self._member)
        self.thread = lru_cache(_REMEMBERED)(self._thread)
        self.site = lru_cache(_REMEMBERED)(self._site)

    def name(self) -> str:
        """What the forum's settings call it."""
        keys, settings = self.forum.engine.site_keys, self.forum.parts.get("settings")
        records = (one for one in settings.read("key", "value") if not isinstance(one, str)) if settings else ()
        found = {name: value for key, value in records if (name := self.decode(key)) in keys and value.strip()}
        return next((self._plain(found[key]).strip() for key in keys if key in found), "")

    def rows(self, numbers: Iterator[int], site: str) -> Iterator[Row | Rejected]:
        posts = self.forum.parts["posts"]
        with ExitStack() as stack:
            for role, part in self.forum.parts.items():
                if role not in ("posts", "settings"):
                    fields = [field for field in part.columns if field not in ("id", "site", "opening")]
                    self.lookups[role] = stack.enter_context(Lookup(len(fields))), fields
                    self.lookups[role][0].add(self._keyed(part, fields))
            self.first_titles, self.names = stack.enter_context(Lookup(1)), stack.enter_context(Lookup(0))
            if users := self.lookups.get("users"):
                self.names.add((name,) for user, name, *_ in users[0] if user not in self.forum.engine.guests)
            yield from self._openers(numbers, site)
            for record in posts.read():
                if isinstance(record, str):
                    yield reject(next(numbers), record, posts.table.name)
                else:
                    yield self._row(next(numbers), dict(zip(posts.columns, record, strict=True)), site)
        yield from (reject(next(numbers), fault, "") for fault in self.faults)

    def _openers(self, numbers: Iterator[int], site: str) -> Iterator[Row | Rejected]:
        """Some schemas keep a thread's first post in the row of the thread."""
        if not self.has_openers:
            return
        threads = self.forum.parts["threads"]
        for record in threads.read():
            if not isinstance(record, str) and (post := dict(zip(threads.columns, record, strict=True)))["opening"]:
                post |= {"id": b"thread-" + post["id"], "thread": post["id"], "text": post["opening"]}
                row = self._row(next(numbers), post, site)
                yield row._replace(opens=True) if isinstance(row, Row) else row

    def _keyed(self, part: Part, fields: list[str]) -> Iterator[list[bytes]]:
        sited = "site" in part.columns
        for record in part.read("id", *fields, *["site"] * sited):
            if not isinstance(record, str):
                yield [record[-1] + b" " + record[0], *record[1:-1]] if sited else list(record)
            elif len(self.faults) < 100:
                self.faults[f"A row of the table {part.table.name[:60]} is lost. {record}"] = None

    def _find(self, role: str, key: bytes, site: bytes = b"") -> dict[str, bytes] | None:
        if role not in self.lookups:
            return None
        lookup, fields = self.lookups[role]
        values = lookup.get(site + b" " + key if "site" in self.forum.parts[role].columns else key)
        return None if values is None else dict(zip(fields, values, strict=True))

    def _row(self, number: int, post: dict[str, bytes], forum: str) -> Row | Rejected:
        post_id, site = post.get("id", b""), post.get("site", b"")
        if self._find("private", post_id) is not None:
            return reject(number, "It is a private message.", self.decode(post_id))
        post |= self._find("details", post_id) or {}
        thread_id = post.get("thread", b"")
        title, first = self.thread(thread_id, site)
        opens = first == post_id if first and post_id else False if self.has_openers else None
        if not title:  # SMF keeps a thread's title only in its first post
            if opens:
                self.first_titles.add([(thread_id, post.get("title", b""))])
            title = self._plain((self.first_titles.get(thread_id) or [post.get("title", b"")])[0])
        author, signature = self._author(post, site)
        text = self._markup(post["text"], post)
        if signature and text.strip() and post.get("signed") not in _NO:
            text += f"\n[signature]{signature}[/signature]"
        date, translation = self.decode(post.get("date", b"")), self.decode(post.get("translation", b""))
        ids = self.decode(post_id), self.decode(thread_id)
        return Row(number, *ids, title, author, date, text, translation, opens=opens, site=self.site(site) or forum)

    def _author(self, post: dict[str, bytes], site: bytes) -> _Member:
        user, posted_as = post.get("user"), post.get("name", b"")
        if user is None:
            return _Member(self._plain(posted_as), "")
        if user not in self.forum.engine.guests:
            name, signature = self.member(user, site)
            # Without the users' table, the number still keeps one member's posts together.
            return _Member(name or self._plain(posted_as) or self.unnamed.format(self.decode(user)), signature)
        # A guest may type any name, and must not speak for the member who has it.
        taken = posted_as and self.names.get(posted_as) is not None
        return _Member(self._plain(posted_as) + " (guest)" * bool(taken), "")

    def _member(self, user: bytes, site: bytes) -> _Member:
        found = (self._find("users", user, site) or {}) | (self._find("signatures", user) or {})
        return _Member(self._plain(found.get("name", b"")), self._markup(found.get("signature", b""), found).strip())

    def _thread(self, thread: bytes, site: bytes) -> tuple[str, bytes]:
        found = self._find("threads", thread, site) or {}
        first = found.get("first", b"")
        return self._plain(found.get("title", b"")), b"" if first == b"0" else first

    def _site(self, site: bytes) -> str:
        if named := self._plain((self._find("sites", site) or {}).get("name", b"")):
            return named
        return f"{self.forum.engine.name} site {int(site[:20])}" if site.isdigit() else self.decode(site)

    def _markup(self, text: bytes, record: dict[str, bytes]) -> str:
        return self.convert(self.decode(text), self.decode(record.get("stamp", b"")))

    def _plain(self, value: bytes) -> str:
        text = self.decode(value)
        return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text) if self.forum.engine.entities else text
