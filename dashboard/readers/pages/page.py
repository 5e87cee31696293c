"""A page's bytes as a tree, within limits that keep the parser's time and memory in proportion."""

import re
from collections import Counter
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from selectolax.lexbor import LexborDocumentOptions, LexborHTMLParser, LexborNode

from extraction.errors import InputError

MOST_TAGS = 500_000
DEEPEST = 2_000
_MOST_ATTRIBUTES = 500
# The parser reopens every unclosed <b> or <font> in each new paragraph, so a small page can become millions of nodes.
_MOST_REOPENED = 1_000_000
# The depths of all tags, summed. The parser and the selectors both walk up from each.
_MOST_NESTING = 25_000_000
_FORMATTING = frozenset("b big code em font i nobr s small strike strong tt u".split())
_SELF_ENDING = frozenset(
    "a area base br col dd dt embed hr img input li link meta option p param source tbody td th tr track wbr "
    "path use circle rect".split()
)
_TAG = re.compile(
    r"""<(?:!--.*?(?:-->|\Z)|(script|style|textarea)[\s>].*?(?:</\1|\Z)"""
    r"""|(/?)([a-z][^\s/>]*+)((?:[^>=]++|=\s*+(?:"[^"]*+"|'[^']*+')?)*+))""",
    re.DOTALL | re.IGNORECASE,
)
# Scrapers that save a page as XML write <iframe/>, which as HTML would swallow the rest of the page.
_SELF_CLOSED = re.compile(
    r"""<(iframe|script|textarea|title|style|div|span|i|b|ul|a(?! href))((?:\s[^<>]{0,2000}+(?<=["'\s]/))|/)>"""
)
_ATTRIBUTE = re.compile(r"""[^\s/=]++(?:\s*+=\s*+(?:"[^"]*+"|'[^']*+'|\S*+))?""")


@dataclass
class Page:
    html: str
    tree: LexborHTMLParser
    url: str = ""
    captured: datetime | None = None


class Post(NamedTuple):
    """A post as found on a page."""

    author: str
    date: str
    # Siblings. Most often one element.
    body: list[LexborNode]
    signature: LexborNode | None = None
    post_id: str = ""
    # Its place in the thread, where the page shows it. 2 also stands for a reply whose place is unknown.
    number: int | None = None


def parse(html: str, url: str = "", captured: datetime | None = None) -> Page:
    html = _SELF_CLOSED.sub(r"<\1\2></\1>", html)
    _check_shape(html)
    return Page(html, LexborHTMLParser(html, options=LexborDocumentOptions.WO_EVENTS), url, captured)


def words(node: LexborNode) -> str:
    return " ".join(node.text().split())


def values(root: LexborHTMLParser | LexborNode, selector: str, attribute: str) -> list[str]:
    return [value.strip() for node in root.css(selector) if (value := node.attrs.get(attribute))]


def _check_shape(html: str) -> None:
    if html.count("<") > MOST_TAGS:
        raise InputError(f"The page has more than {MOST_TAGS:,} tags.")
    unclosed: Counter[str] = Counter()
    formatting: list[str] = []
    distinct = depth = reopened = nesting = 0
    for _, closing, name, attributes in _TAG.findall(html):
        name = name.lower()
        if len(attributes) > 2 * _MOST_ATTRIBUTES and len(_ATTRIBUTE.findall(attributes)) > _MOST_ATTRIBUTES:
            raise InputError(f"A tag of the page has more than {_MOST_ATTRIBUTES} attributes.")
        reopened += distinct
        nesting += depth
        if name == "td":
            formatting, distinct = [], 0
        if not name or name in _SELF_ENDING or (closing and not unclosed[name]):
            continue
        step = -1 if closing else 1
        unclosed[name] += step
        depth += step
        if name in _FORMATTING:
            formatting = formatting[:-1] if closing else [*formatting, name + attributes]
            distinct = len(set(formatting))
        if depth > DEEPEST:
            raise InputError(f"The page's tags are nested more than {DEEPEST:,} deep.")
    if reopened > _MOST_REOPENED or nesting > _MOST_NESTING:
        raise InputError("The page leaves too many of its tags open to be read.")
