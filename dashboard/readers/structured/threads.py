"""What a post takes from the objects around it: its thread, its site, and the names behind its ids."""

import hashlib
import re

from dashboard.readers.addresses import host_of, thread_of
from dashboard.readers.columns.names import OF_THREAD, WEAK, roles_of, words_of
from dashboard.readers.records import Row
from dashboard.readers.structured.nodes import KEY, Node

_THREADS = re.compile(r"(?:threads|topics|discussions|submissions|questions|темы)$")
PEOPLE = re.compile(r"(?:users|members|authors|accounts|пользователи)$")
_PAGE = re.compile(r"pages?(?![a-z])", re.IGNORECASE)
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
            if thread_id:
                self.titles[thread_id] = title
        elif PEOPLE.search(within) and len(self.names) < _MOST_REMEMBERED:
            user_id = next((node.cells[key] for key in ("id", "user_id", "uid", KEY) if key in node.cells), "")
            if user_id.isdecimal() and (name := _cell(node, "author")):
                self.names[user_id] = name

    def place(self, row: Row, node: Node, has_authors: bool) -> Row:
        parent = node.parent
        while parent and parent.parent and _PAGE.match(parent.cells.get(KEY) or parent.within):
            parent = parent.parent
        if _opens_a_thread(row, node):
            row = _as_opener(row)
        elif parent and not has_authors and not parent.is_post and PEOPLE.search(words_of(parent.within)):
            row = row._replace(author=_cell(parent, "author") or parent.cells.get(KEY, ""))
        elif parent:
            row = _in_thread(row, node, parent)
        node.thread = (row.thread_id, row.thread_title)
        if row.author in self.names:
            row = row._replace(author=self.names[row.author])
        if not row.thread_title and row.thread_id in self.titles:
            row = row._replace(thread_title=self.titles[row.thread_id])
        return row


def _opens_a_thread(row: Row, node: Node) -> bool:
    if (node.parent and node.parent.is_post) or (row.thread_id not in ("", row.post_id) and not row.thread_title):
        return False
    if node.has_children:
        return bool(row.thread_title) or not (node.parent or row.thread_id)
    return not row.thread_id and bool(_THREADS.search(words_of(node.within)))


def _as_opener(row: Row) -> Row:
    thread_id = row.thread_id or row.post_id or ("" if row.thread_title else _made_up(row))
    # Threads and posts are numbered apart.
    post_id = f"thread-{thread_id}" if row.post_id.isdecimal() and row.post_id == thread_id else row.post_id
    return row._replace(post_id=post_id, thread_id=thread_id, text=row.text or row.thread_title, opens=True)


def _in_thread(row: Row, node: Node, parent: Node) -> Row:
    # The outermost object may be a thread, or only the wrapping of posts from many.
    is_inner = bool(parent.parent or parent.line or parent.within or parent.is_post or KEY in parent.cells)
    if parent.thread is None:
        named = _thread_named(parent)
        parent.thread = (_made_up(row), "") if is_inner and not any(named) else named
    (above_id, above_title), post_id, thread_id, title = parent.thread, row.post_id, row.thread_id, row.thread_title
    if thread_id:
        if above_id == thread_id or not (title or above_id or "name" in parent.cells):
            title = above_title or title
    elif is_inner or title in ("", above_title):
        thread_id, title = above_id, above_title or title
        if parent.counts_anew is None:
            parent.counts_anew = post_id in ("0", "1")
        if (thread_id or title) and post_id and parent.counts_anew:
            post_id, node.counts_anew = f"{thread_id or title[:150]}/{post_id}", True
    opens = False if parent.is_post and row.opens is None else row.opens
    return row._replace(post_id=post_id, thread_id=thread_id, thread_title=title, opens=opens)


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


def _cell(node: Node, role: str, below: int = OF_THREAD) -> str:
    found = [
        (rank, cell) for name, cell in node.cells.items() if cell and (rank := roles_of(name).get(role, below)) < below
    ]
    return min(found)[1] if found else ""


def _made_up(first: Row) -> str:
    """An id for a thread that has neither id nor title: the same in every export that has its first post."""
    return hashlib.sha256(f"{first.author}\n{first.text}".encode(errors="replace")).hexdigest()[:12]
