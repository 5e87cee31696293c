"""A post's elements as compact HTML: lines of text, links, quotes and a signature, and nothing else."""

import re
from html import escape
from typing import NamedTuple

from selectolax.lexbor import LexborNode

from dashboard.readers.pages.lines import Region, head_of, joined, make_quote, plain
from dashboard.readers.pages.links import host_of, target_of, unprotected
from dashboard.readers.pages.quotes import is_quote, is_signature
from extraction.text import tags

BLOCKS = (tags.BLOCKS - {"code"}) | {"blockquote", "figure", "fieldset", "legend", "form", "cite", "nav", "main"}
UNSEEN = frozenset("script style svg select textarea template iframe object head title -comment -doctype".split())
_FURNITURE_TAGS = UNSEEN | {"noscript", "input", "button"}
_FURNITURE_CLASS = re.compile(
    r"expandlink|quoteexpand|shrinklink|quote-controls|postedit|lastedit|last_edit|edited|attachment-meta"
    r"|unfurl-(?:figure|icon)|lightbox-meta|likebar|likessummary|post_thanks|reactionsbar"
    r"|(?<!\S)(?:edit|q-post|sr-only|u-sronly|c-head|codeheader|codetop)(?!\S)",
    re.IGNORECASE,
)
_FURNITURE_LINE = re.compile(
    r"Click to (?:expand|shrink)\.*|Нажмите,? (?:чтобы|для) раскры\w+\.*"
    r"|(?:Code|Код):(?: ?(?:Select all|Выделить вс.))?"
    r"|(?:Last edited (?:by|on)|Последний раз редактировалось|Сообщение отредактировал) .{0,100}\d:\d\d.{0,60}",
    re.IGNORECASE,
)
# What phpBB 2, vBulletin and IPB 2 draw above a signature.
_RULERS = ("_" * 17, "_" * 18, "-" * 20)
_SMILEY = re.compile(r"smil|emoti|emoji|/icons?/|/images/(?:buttons|misc)/", re.IGNORECASE)
_PICTURE = re.compile(r"\.(?:jpe?g|png|gif|webp)\b|attachment", re.IGNORECASE)
# Typed in a post, these would make the cleaner take the tags after them for text.
_LITERAL = re.compile(rf"\[(?=(?:{'|'.join(sorted(tags.LITERALS))})\b)", re.IGNORECASE)
_SPACE = re.compile(r"\s+")
_DEEPEST_QUOTE = 30


class _Block(NamedTuple):
    """An element that waits for its end."""

    node: LexborNode
    start: int
    quote: bool
    signature: bool


def compact(body: list[LexborNode], signature: LexborNode | None, base: str, ruler: bool = False) -> str:
    """With `ruler`, a short tail under an engine's row of underscores is the signature."""
    writer = _Writer(base, signature)
    items = writer.write(body)
    if not (writer.has_words or writer.has_banner):
        return ""
    while items and items[-1] in ("", *_RULERS):
        items.pop()
    if signature:
        footer = _Writer(base, None).write([signature])
        items.append(Region(joined([item for item in footer if item not in _RULERS]), signature=True))
    elif ruler and len(rulers := [at for at, item in enumerate(items) if at and item in _RULERS]) == 1:
        tail = items[rulers[0] + 1 :]
        marked = [item for item in tail if isinstance(item, Region) and item.signature]
        if len(tail) < 12:
            items[rulers[0] :] = marked or [Region(joined(tail), signature=True)]
    return joined(items)


class _Writer:
    def __init__(self, base: str, skipped: LexborNode | None) -> None:
        self.base = base
        self.skipped = skipped.mem_id if skipped else 0
        self.items: list[str | Region] = []
        self.line: list[str] = []
        self.link = self.open_link = ""
        self.quotes = self.preformatted = 0
        self.has_words = self.has_banner = False

    def write(self, nodes: list[LexborNode]) -> list[str | Region]:
        # The post's own element may be a <blockquote>.
        if len(nodes) == 1 and nodes[0].is_element_node:
            self.preformatted = nodes[0].tag == "pre"
            nodes = list(nodes[0].iter(include_text=True))
        stack: list[LexborNode | _Block] = list(reversed(nodes))
        while stack:
            node = stack.pop()
            if isinstance(node, _Block):
                self._close(node, last=not self._more(stack))
            elif node.is_text_node:
                self._text(node.text_content or "")
            elif block := self._open(node):
                stack += [block, *reversed(list(node.iter(include_text=True)))]
        self._end_line()
        return self.items

    @staticmethod
    def _more(stack: list[LexborNode | _Block]) -> bool:
        return len(stack) > 20 or any(not (isinstance(node, _Block) or node.is_empty_text_node) for node in stack)

    def _open(self, node: LexborNode) -> _Block | None:
        tag, attributes = node.tag or "-comment", node.attributes if node.is_element_node else {}
        classes = attributes.get("class") or ""
        # A spoiler's button carries the title that the author gave it.
        if tag == "button" and (title := node.css_first("[class*=spoiler i][class*=title]")):
            self._text(title.text())
        if tag in _FURNITURE_TAGS or node.mem_id == self.skipped or (classes and _FURNITURE_CLASS.search(classes)):
            return None
        if hidden := attributes.get("data-cfemail"):
            self._text(unprotected(hidden))
        elif tag == "br":
            self._end_line(blank=True)
        elif tag == "img":
            self._image(attributes)
        else:
            quote = self.quotes < _DEEPEST_QUOTE and is_quote(tag, classes)
            signature = bool(classes) and is_signature(classes)
            if quote or signature or tag in BLOCKS:
                self._end_line()
            elif tag in tags.CELLS and self.line:
                self.line.append("\t")
            elif tag == "a":
                self.link = target_of(attributes.get("href") or "", self.base)
            self.quotes += quote
            self.preformatted += tag == "pre"
            return _Block(node, len(self.items), quote, signature)
        return None

    def _close(self, block: _Block, last: bool) -> None:
        tag = block.node.tag
        self.quotes -= block.quote
        self.preformatted -= tag == "pre"
        if tag == "a":
            self.link = ""
        if not (block.quote or block.signature or tag in BLOCKS):
            return
        self._end_line()
        if block.signature:
            self.items[block.start :] = [Region(joined(self.items[block.start :]), signature=True)]
        elif block.quote:
            make_quote(self.items, block.start, block.node.attributes)
        # A box that starts with "enot wrote:" is a quote whatever its class, unless it is the whole post.
        elif tag in ("div", "table", "fieldset") and len(self.items) > block.start + 1:
            whole = last and not block.start and tag == "div" and len(self.items) > 2
            if not whole and head_of(self.items[block.start]) is not None:
                make_quote(self.items, block.start, block.node.attributes)

    def _image(self, attributes: dict[str, str | None]) -> None:
        alt, source = attributes.get("alt") or "", attributes.get("data-src") or attributes.get("src") or ""
        if _SMILEY.search(f"{source} {attributes.get('class')}"):
            # An emoji's picture stands for its character.
            if not any(character.isascii() or character.isalpha() for character in alt):
                self._text(alt)
        elif self.link and not _PICTURE.search(self.link) and host_of(self.link) not in ("", host_of(self.base)):
            self.has_banner |= not host_of(source).endswith(host_of(self.link))
            self.line.append(f'<a href="{escape(self.link)}"></a>')

    def _text(self, text: str) -> None:
        for at, part in enumerate(text.splitlines() if self.preformatted else [_SPACE.sub(" ", text)]):
            if at:
                self._end_line(blank=True)
            if part.strip("\u200b\ufeff \t"):
                self.has_words = True
                part = _LITERAL.sub("&#91;", escape(part, quote=False))
                self._add(part)
            elif part and self.line:
                self.line.append(" ")
        if self.preformatted and text.endswith("\n"):
            self._end_line(blank=True)

    def _add(self, part: str) -> None:
        if self.link:
            opening, words = f'<a href="{escape(self.link)}">', part.strip()
            before, _, after = part.partition(words)
            # The words of one link may be in several elements.
            for at in range(len(self.line) - 1, max(len(self.line) - 4, 0), -1):
                if self.line[at] == "</a>" and self.open_link == opening and not "".join(self.line[at + 1 :]).strip():
                    self.line[at], opening = "", ""
            self.open_link = opening or self.open_link
            self.line += [before, opening + words, "</a>", after]
        else:
            self.line.append(part)

    def _end_line(self, blank: bool = False) -> None:
        line = re.sub(r" ?\t ?", "\t", re.sub("  +", " ", "".join(self.line))).strip()
        self.line = []
        if line and not _FURNITURE_LINE.fullmatch(plain(line)):
            self.items.append(line)
        elif blank and not line and self.items and isinstance(self.items[-1], str):
            self.items.append("")
