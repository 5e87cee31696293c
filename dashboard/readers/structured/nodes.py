"""The objects of a document, each flattened to named cells, with the one that it stands in."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from typing import Any

from dashboard.readers.columns.names import roles_of, words_of
from dashboard.readers.structured.documents import DEEPEST, TOO_DEEP, is_column
from dashboard.readers.structured.resources import joined_posts
from dashboard.readers.structured.values import cell_of, is_peer, is_rich_text, quotes_of
from extraction.errors import InputError

# The cell that holds the key under which an object stands, where objects are keyed by their ids.
KEY = "key"
# What has texts and authors in it, but is no post of the thread.
_NOT_POSTS = re.compile(
    r"\b(?:likes|reactions|attachments|embeds|mention\w*|suggested|related|tags|badges|polls?|options|edits"
    r"|edit history|revisions|crosspost|awardings|awarders|richtext|link counts|actions summary|participants"
    r"|schema|entities|reply to|referenced|forwarded|media|images|breadcrumbs?)\b"
)
_LISTS_OF_POSTS = re.compile(r"posts|comments|replies|answers|responses|messages", re.IGNORECASE)
_PLAIN_KEY = re.compile(r"[$@_]*[A-Za-z][a-zA-Z_-]*|[а-яё_]+")
# Where an object that comes again, in the next part of a large file, keeps its node.
_NODE = object()
_MOST_CELLS = 2000


@dataclass(slots=True, eq=False)
class Node:
    line: int
    # The key of the list that it stands in, such as "posts".
    within: str
    cells: dict[str, str]
    parent: "Node | None"
    has_children: bool = False
    # Its thread's id and title, once it or a post in it has been read.
    thread: tuple[str, str] | None = None
    # Whether the posts in it are numbered from 1, as those of the next thread then are too.
    counts_anew: bool | None = None
    is_post: bool = False
    is_listing: bool = False


def nodes_of(
    value: Any, line: int, within: str = "", parent: Node | None = None, key: str = "", depth: int = 0
) -> Iterator[Node]:
    """Each before those inside it."""
    if depth > DEEPEST:
        raise InputError(TOO_DEEP)
    if isinstance(value, list):
        if key or (value and parent is None and depth):
            parent = Node(line, within, {KEY: key}, parent, True)
        for member in value:
            if isinstance(member, dict | list):
                yield from nodes_of(member, line, within, parent, "", depth + 1)
    elif isinstance(value, dict):
        if (rows := _as_rows(value)) is not None:
            yield from nodes_of(rows, line, within, parent)
            return
        cells: dict[str, str] = {}
        children: list[tuple[str, str, Any]] = []
        _flatten(value, "", within, cells, children, depth)
        if len(cells) > _MOST_CELLS:  # a dictionary of words or counts, and no post
            cells = dict(islice(cells.items(), _MOST_CELLS))
        if not (node := value.get(_NODE)):
            if key:
                cells.setdefault(KEY, key)
            node = Node(line, within, cells, parent, bool(children))
            if children:
                value[_NODE] = node
            yield node
        for name, child_key, child in children:
            yield from nodes_of(child, line, name, node, child_key, depth + 1)


def _flatten(
    value: dict[Any, Any],
    prefix: str,
    within: str,
    cells: dict[str, str],
    children: list[tuple[str, str, Any]],
    depth: int,
) -> None:
    if depth > DEEPEST:
        raise InputError(TOO_DEEP)
    for key, member in value.items():
        if type(member) is str:
            cells[prefix + key] = member
        elif key is _NODE:
            continue
        elif not isinstance(member, dict | list) or not member:
            cells[prefix + key] = cell_of(member)
        elif "quote" in roles_of(key):
            cells[prefix + key] = quotes_of(member)
        elif _LISTS_OF_POSTS.fullmatch(key) and isinstance(member, list) and all(type(one) is str for one in member):
            children.append((key, "", _bare_posts(key, value)))
        elif (isinstance(member, list) and is_column(member)) or _is_one_value(key, member):
            cells[prefix + key] = cell_of(member)
        elif _is_label(key) or (isinstance(member, dict) and _is_one_of_many(key, value)):
            children.append((within, key, member))
        elif _holds_no_posts(key):
            continue
        elif isinstance(member, list):
            children.append((key, "", member))
        elif (rows := _as_rows(member)) is not None:
            children.append((key, "", rows))
        else:
            _flatten(member, f"{prefix}{key}.", key, cells, children, depth + 1)


@lru_cache(maxsize=1024)
def _holds_no_posts(key: str) -> bool:
    return bool(_NOT_POSTS.search(words_of(key)))


@lru_cache(maxsize=1024)
def _is_label(key: str) -> bool:
    """Whether a key is an id, address or title rather than the name of a field."""
    return not _PLAIN_KEY.fullmatch(key) and not roles_of(key) and words_of(key) not in ("сообщения", "посты", "темы")


def _is_one_of_many(key: str, parent: dict[Any, Any]) -> bool:
    """Whether it stands among objects of its own shape, under keys that are ids made of letters."""
    members = iter(parent.values())
    first, second = next(members), next(members, None)
    return (
        isinstance(first, dict)
        and isinstance(second, dict)
        and first.keys() == second.keys()
        and not roles_of(key)
        and len(first) > 1
    )


def _bare_posts(key: str, thread: dict[Any, Any]) -> list[dict[str, Any]]:
    """Posts that are only strings are not by their thread's author. Theirs may be in a list of the same length."""
    beside = {
        name.removesuffix("s"): cells
        for name, cells in thread.items()
        if name in ("authors", "users", "usernames", "dates", "timestamps")
        and isinstance(cells, list)
        and len(cells) == len(thread[key])
    }
    return [{"text": text} | {name: cells[at] for name, cells in beside.items()} for at, text in enumerate(thread[key])]


def _is_one_value(key: str, member: dict[Any, Any] | list[Any]) -> bool:
    if isinstance(member, dict):
        return (len(member) == 1 and str(next(iter(member))).startswith("$")) or is_peer(member)
    return bool(roles_of(key).keys() & {"text", "links"}) and is_rich_text(member)


def _as_rows(value: dict[Any, Any]) -> list[dict[str, Any]] | None:
    """The rows of a table that pandas or a database wrote by column, or with its names apart."""
    if isinstance(value.get("included"), list) and (posts := joined_posts(value)):
        return posts
    if isinstance(names := value.get("columns"), list) and isinstance(
        rows := value.get("data", value.get("rows")), list
    ):
        names = [cell_of(name.get("name") if isinstance(name, dict) else name) for name in names]
        return [
            row if isinstance(row, dict) else dict(zip(names, row, strict=False))
            for row in rows
            if isinstance(row, dict | list)
        ]
    if len(value) < 2 or not all(
        isinstance(column, dict | list) and column and is_column(column) for column in value.values()
    ):
        return None
    if len({len(column) for column in value.values()}) > 1:
        return None
    columns = [column if isinstance(column, dict) else dict(enumerate(column)) for column in value.values()]
    return [{name: column.get(row) for name, column in zip(value, columns, strict=True)} for row in columns[0]]
