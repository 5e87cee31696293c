"""A page as its pieces of text in reading order, each within its boxes. It is what the general reader looks at."""

import re
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from selectolax.lexbor import LexborNode

from dashboard.readers.pages.body import BLOCKS, UNSEEN
from dashboard.readers.pages.links import unprotected
from dashboard.readers.pages.quotes import is_quote, is_signature
from extraction.text.tags import CELLS

# What a box lies in.
QUOTE, SIGNATURE, MARGIN, BOLD = 1, 2, 4, 8
# No thread is there, though an author's or a vendor's name may be.
ASIDE = 16
_BREAKS = BLOCKS | CELLS
_SKIPPED = UNSEEN | {"img", "input", "meta", "link", "wbr", None}
_BOLD_TAGS = frozenset("b strong h1 h2 h3 h4 h5 h6 dt cite th".split())
_MARGIN_CLASS = re.compile(
    r"(?<![a-z])(?:similar|related|recent|latest|popular|trending|recommended|suggested|navbar|breadcrumbs?|cookies?"
    r"|modal|shoutbox|chatbox|notices|rules|announcements?)(?![a-z])|(?<![\w-])(?:sidebar|footer|widget)(?![\w-])"
)
_CAMEL = re.compile(r"(?<=[a-z])(?=[A-Z])")
_DIGITS = re.compile(r"\d+")
_STAMP = re.compile(r"\d{4}-\d\d-\d\d[T ]\d\d:")


class Style(NamedTuple):
    """What a tag and its class, id and item property say. Numbers are left out, as in "row1" or "post_17"."""

    names: tuple[str, ...]
    # The names, in lower case and cut at capitals.
    hints: str
    zone: int


@dataclass(slots=True, eq=False)
class Box:
    node: LexborNode
    tag: str
    parent: "Box | None"
    style: Style
    # The same for boxes under the same chain of tags.
    path: int
    # Its place among the siblings with its tag.
    place: int
    zone: int
    link: "Box | None"
    href: str
    # Its leaves are those from `start` up to `end`.
    start: int
    end: int = 0
    children: list["Box"] = field(default_factory=list)


@dataclass(slots=True, eq=False)
class Leaf:
    node: LexborNode
    text: str
    box: Box
    line: int


@dataclass
class Outline:
    boxes: list[Box]
    leaves: list[Leaf]

    def line_around(self, at: int) -> range:
        """The leaves on its line, as far as a name's or a date's line could go."""
        leaves, start, end = self.leaves, at, at + 1
        while start and at - start < 12 and leaves[start - 1].line == leaves[at].line:
            start -= 1
        while end < len(leaves) and end - at < 12 and leaves[end].line == leaves[at].line:
            end += 1
        return range(start, end)

    def text(self, start: int, end: int) -> str:
        return " ".join(leaf.text for leaf in self.leaves[start:end])


def outline_of(root: LexborNode) -> Outline:
    box = Box(root, "body", None, _style("body", ""), 0, 0, 0, None, "", 0)
    boxes, leaves, line = [box], list[Leaf](), 0
    paths: dict[tuple[int, str], int] = {}
    stack = [(box, root.iter(include_text=True), dict[str, int]())]
    while stack:
        box, children, seen = stack[-1]
        for node in children:
            tag = node.tag
            if tag == "-text":
                if text := (node.text_content or "").split():
                    leaves.append(Leaf(node, " ".join(text), box, line))
            elif tag in ("br", "hr"):
                line += 1
            elif tag and tag not in _SKIPPED:
                attributes = node.attributes
                role = attributes.get("itemprop") or attributes.get("data-role") or attributes.get("component")
                names = f"{attributes.get('class') or ''} {role or ''}"
                if identity := attributes.get("id"):
                    names += " #" + _DIGITS.sub("", identity)
                style = _style(tag, names[:300])
                seen[tag] = place = seen.get(tag, 0) + 1
                path = paths.setdefault((box.path, tag), len(paths) + 1)
                child = Box(node, tag, box, style, path, place, box.zone | style.zone, box.link, box.href, len(leaves))
                # The reply form, and the plea to turn scripts on.
                if (
                    "contenteditable" in attributes
                    or "data-ipseditor" in attributes
                    or (tag == "noscript" and len(node.text()) < 400)
                ):
                    child.zone |= MARGIN
                elif tag == "a" and (href := attributes.get("href")):
                    child.link, child.href = child, href
                boxes.append(child)
                box.children.append(child)
                line += tag in _BREAKS
                hidden = attributes.get("data-cfemail")
                if shown := unprotected(hidden) if hidden else not node.first_child and _unfilled_date(attributes):
                    leaves.append(Leaf(node, shown, child, line))
                stack.append((child, iter(()) if shown else node.iter(include_text=True), {}))
                break
        else:
            stack.pop()
            box.end = len(leaves)
            line += box.tag in _BREAKS
    return Outline(boxes, leaves)


def _unfilled_date(attributes: dict[str, str | None]) -> str:
    """What a script would have shown in an empty element."""
    stamp = attributes.get("title") or ""
    return attributes.get("datetime") or (stamp if _STAMP.match(stamp) else "")


@lru_cache(maxsize=8192)
def _style(tag: str, names: str) -> Style:
    hints = _CAMEL.sub("-", names).lower().strip()
    zone = (
        QUOTE * is_quote(tag, names.partition(" #")[0]) | SIGNATURE * is_signature(names) | BOLD * (tag in _BOLD_TAGS)
    )
    if tag == "nav" or _MARGIN_CLASS.search(hints):
        zone |= MARGIN
    if tag == "aside":
        zone |= ASIDE
    return Style(tuple(dict.fromkeys(_DIGITS.sub("", names).split())), hints, zone)
