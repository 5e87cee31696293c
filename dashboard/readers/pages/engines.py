"""Reads the posts of a known engine, by the selectors in engines.toml."""

import re
import tomllib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from selectolax.lexbor import LexborNode

from dashboard.readers.pages.fields import REPLY, date_of, id_in, name_of
from dashboard.readers.pages.page import Page, Post, words

_NUMBER = re.compile(r"(?:#|№|post_)? ?(\d{1,7})")


@dataclass(frozen=True)
class Engine:
    name: str
    marker: str
    post: str
    body: str
    author: Sequence[str]
    date: Sequence[str]
    title: Sequence[str] = ()
    id: Sequence[str] = ()
    number: Sequence[str] = ()
    signature: str = ""
    subject: str = ""
    opener: str = ""
    ruler: bool = False
    dateless: bool = False
    date_order: str = ""


@cache
def engines() -> list[Engine]:
    tables = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    return [Engine(name, **table) for name, table in tables.items()]


def known_posts(page: Page) -> tuple[Engine | None, list[Post]]:
    best: tuple[Engine | None, list[Post]] = None, []
    most = 0
    for engine in engines():
        if engine.marker in page.html:
            posts = list(_posts(page, engine))
            named = sum(bool(post.author) for post in posts)
            if named > most and 2 * named >= len(posts):
                best, most = (engine, posts), named
    return best


def _posts(page: Page, engine: Engine) -> Iterator[Post]:
    found = {node.mem_id: node for node in page.tree.css(engine.post)}
    openers = {node.mem_id for node in page.tree.css(engine.opener)} if engine.opener else set()
    for node in found.values():
        scope = Scope(node, set_apart=found)
        if not (body := next(scope.nodes(engine.body), None)):
            continue
        signatures = scope.nodes(engine.signature) if engine.signature else ()
        # Where only a ruler marks it, other boxes stand beside the signature, such as attachments.
        signature = next((box for box in signatures if not engine.ruler or words(box).startswith("_____")), None)
        scope.private = {body.mem_id, signature.mem_id if signature else 0}
        post_id = next(filter(None, map(id_in, scope.values(engine.id))), "")
        number = next(
            (int(shown[1]) for text in scope.values(engine.number) if (shown := _NUMBER.fullmatch(text))), None
        )
        if engine.opener:
            post_id, number = ("", 1) if node.mem_id in openers else (post_id, 2)
        elif number is None and engine.subject and (subject := next(scope.nodes(engine.subject), None)):
            number = 2 if REPLY.search(words(subject)) else None
        yield Post(
            author=scope.first(engine.author),
            date=scope.date(engine.date),
            body=[body],
            signature=signature,
            post_id=post_id,
            number=number,
        )


class Scope:
    """A post's own elements: not those of a reply nested in it, nor what its author wrote, such as a quote's name."""

    def __init__(self, post: LexborNode, set_apart: dict[int, LexborNode]) -> None:
        self.post = post
        self.set_apart = set_apart or {post.mem_id: post}
        self.private: set[int] = set()

    def nodes(self, selector: str) -> Iterator[LexborNode]:
        for node in self.post.css(selector):
            above = node.parent
            while above and above.mem_id not in self.set_apart and above.mem_id not in self.private:
                above = above.parent
            if above and above.mem_id == self.post.mem_id:
                yield node

    def first(self, places: Sequence[str]) -> str:
        return next(filter(None, self.values(places)), "")

    def date(self, selectors: Sequence[str]) -> str:
        return next((date for selector in selectors for box in self.nodes(selector) if (date := date_of(box))), "")

    def values(self, places: Sequence[str]) -> Iterator[str]:
        for place in places:
            selector, _, attribute = place.partition("@")
            for node in self.nodes(selector) if selector else [self.post]:
                yield (node.attrs.get(attribute) or "").strip() if attribute else name_of(node)
