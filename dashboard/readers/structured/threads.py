"""What a post takes from the objects around it: its thread, its site, and the names behind its ids."""

import hashlib
import re

from dashboard.readers.columns.addresses import host_of, thread_of
from dashboard.readers.columns.names import WEAK, roles_of, words_of
from dashboard.readers.records import Row
from dashboard.readers.structured.nodes import KEY, Node

_THREADS = re.compile(r"(?:threads|topics|discussions|submissions|questions|темы)$")
PEOPLE = re.compile(r"(?:users|members|authors|accounts|пользователи)$")
_AVATAR_HOST = re.compile(r"/user_avatar/([\w.-]+)/")
_MOST_REMEMBERED = 1_000_000


class Surroundings:
    def __init__(self) -> None:
        # From lists of threads and of users that stand beside the posts.
        self.titles: dict[str, str] = {}
        self.names: dict[str, str] = {}

    def remember(self, node: Node) -> None:
        within = words_of(node.within)
        if _THREADS.search(within) and len(self.titles) < _MOST_REMEMBERED:
            thread_id, title = _thread_named(node)
            self.titles[thread_id] = title
        elif PEOPLE.search(within) and len(self.names) < _MOST_REMEMBERED:
            user_id = next((node.cells[key] for key in ("id", "user_id", "uid", KEY) if key in node.cells), "")
            self.names[user_id] = _cell(node, "author")

    def place(self, row: Row, node: Node, has_authors: bool) -> Row:
        parent = node.parent
        if not (parent or node.has_children):
            return row
        thread_id, title, post_id, opens, author = row.thread_id, row.thread_title, row.post_id, row.opens, row.author
        above = parent and (parent.thread or _thread_named(parent))
        replies = bool(parent and parent.is_post)
        if not replies and (_THREADS.search(words_of(node.within)) or (node.has_children and (title or not parent))):
            if thread_id in ("", post_id) or title:
                thread_id, opens = thread_id or post_id or ("" if title else _made_up(row)), True
            if post_id.isdecimal() and thread_id == post_id:  # threads and posts are numbered apart
                post_id = f"thread-{post_id}"
        elif parent and above:
            if not has_authors and not replies and not above[1] and PEOPLE.search(words_of(parent.within)):
                author, above = _cell(parent, "author"), ("", "")
            elif not any(above) and (parent.parent or parent.line or parent.within or KEY in parent.cells):
                above = (_made_up(row), "")
            parent.thread = above
            if thread_id:
                title = title or (
                    above[1] if above[0] == thread_id or (not above[0] and "name" not in parent.cells) else ""
                )
            elif not title or replies or parent.parent or parent.within or title.endswith(above[1] or "\0"):
                thread_id, title = above[0], above[1] or title
            opens = False if replies and opens is None else opens
            if post_id.isdecimal() and len(post_id) < 4 and post_id == node.cells.get(KEY) and thread_id:
                post_id = f"{thread_id}/{post_id}"
        node.thread = (thread_id, title)
        if author.isdecimal():
            author = self.names.get(author) or author
        title = title or (self.titles.get(thread_id, "") if thread_id else "")
        text = row.text or (title if opens else "")
        return Row(
            row.line,
            post_id,
            thread_id,
            title,
            author,
            row.date,
            text,
            row.translation,
            row.facts,
            opens,
            row.site,
            row.captured,
        )


def site_around(node: Node | None) -> str:
    while node:
        if avatar := _AVATAR_HOST.match(node.cells.get("avatar_template", "")):  # Discourse names its site only there
            return avatar[1]
        if not node.is_post and (site := _cell(node, "site", WEAK) or host_of(_cell(node, "url"))):
            return host_of(site) or site
        node = node.parent
    return ""


def _thread_named(node: Node) -> tuple[str, str]:
    key = node.cells.get(KEY, "")
    title = _cell(node, "thread_title")
    if not title and (node.within or node.parent or "id" in node.cells) and not PEOPLE.search(words_of(node.within)):
        title = node.cells.get("name", "")
    given = _cell(node, "thread_id", WEAK) or _cell(node, "post_id") or _cell(node, "url")
    if " " in key and given == key:
        return "", title or key
    return thread_of(given) or given, title


def _cell(node: Node, role: str, below: int = 2 * WEAK) -> str:
    found = [
        (rank, cell) for name, cell in node.cells.items() if cell and (rank := roles_of(name).get(role, below)) < below
    ]
    return min(found)[1] if found else ""


def _made_up(first: Row) -> str:
    """An id for a thread that has neither id nor title: the same in every export that has its first post."""
    return hashlib.sha256(f"{first.author}\n{first.text}".encode(errors="replace")).hexdigest()[:12]
