"""The one cleaner: BB-code and HTML become readable text, with its regions, links and a map back."""

import html
import re
from collections import defaultdict
from typing import NamedTuple

from extraction.text import tags
from extraction.text.offsets import OffsetMap
from extraction.text.plain_regions import with_plain_regions
from extraction.text.readable import QUOTE, SIGNATURE, Link, Readable, Region

_MAY_HOLD_MARKUP = re.compile(r"[\[<&\r\xa0]")
_CLOSING_TAG = re.compile(r"[\[<]/(\w+)")


def clean(raw: str) -> Readable:
    writer = _Writer(raw)
    if _MAY_HOLD_MARKUP.search(raw):
        is_html = tags.WHOLLY_HTML.match(raw) and raw.rstrip().endswith(">")
        for script in tags.SCRIPT.finditer(raw) if is_html else ():
            writer.read_to(script.start())
            writer.skip(*script.span())
        writer.read_to(len(raw))
    return writer.finish()


class _Open(NamedTuple):
    """A tag that waits for its end."""

    start: int
    region: str = ""
    author: str = ""
    target: tuple[int, int] | None = None


class _Writer:
    """Keeps a stack for each tag name rather than a tree, so that neither depth nor misnesting can hurt."""

    def __init__(self, raw: str) -> None:
        self.raw = raw
        self.position = 0
        self.pieces: list[str] = []
        self.offsets = OffsetMap()
        self.regions: list[Region] = []
        self.links: list[Link] = []
        self.open: defaultdict[str, list[_Open]] = defaultdict(list)
        self.closed_names = {name.lower() for name in _CLOSING_TAG.findall(raw)} if "/" in raw else set()
        self.literal = ""
        self.separator = ""

    def read_to(self, end: int) -> None:
        for match in tags.MARKUP.finditer(self.raw, self.position, end):
            self._take(match)

    def skip(self, start: int, end: int) -> None:
        self._copy(self.position, start)
        self.position = end

    def _take(self, match: re.Match[str]) -> None:
        name = (match["bb"] or match["html"] or "").lower()
        closing = bool(match["bb_close"] or match["html_close"])
        if name and self._is_text(match, name, closing):
            return
        self._copy(self.position, match.start())
        self.position = match.end()
        if character := match["character"]:
            text = "\n" if character[0] == "\r" else html.unescape(character).replace("\xa0", " ")
            self._write(text, *match.span())
        elif name == "br":
            self._write("\n", *match.span())
        elif closing:
            self._close(name)
        elif name == "member" and (mention := tags.MENTION.match(self.raw, *match.span())):
            self._copy(*mention.span(2))
        elif name:
            self._begin(name, match)

    def finish(self) -> Readable:
        self._copy(self.position, len(self.raw))
        # A quote that is never closed runs to the end: better to lose a claim than to pin it on the wrong person.
        for name, stack in self.open.items():
            while stack:
                self._close(name)
        text = "".join(self.pieces)
        return Readable(text, with_plain_regions(text, self.regions), sorted(self.links), self.offsets)

    def _is_text(self, match: re.Match[str], name: str, closing: bool) -> bool:
        if self.literal:
            return name != "br" and not (closing and name == self.literal)
        if name in tags.PAIRED:
            return not (self.open.get(name) if closing else self._opens_pair(match, name))
        # An index as in a[i], a plural as in server[s], or a placeholder as in "write to [email]".
        unpaired = not closing and not match["bb_options"] and name not in self.closed_names
        glued = self.raw[match.start() - 1 : match.start()].isalnum()
        return bool(match["bb"]) and unpaired and (name in tags.LINKS or (glued and name in ("b", "i", "s", "u", "q")))

    def _opens_pair(self, match: re.Match[str], name: str) -> bool:
        following = tags.PAIRED[name].search(self.raw, match.end())
        return bool((following and following[1]) or tags.MENTION.match(self.raw, *match.span()))

    def _begin(self, name: str, match: re.Match[str]) -> None:
        bounds = match.span("bb_options" if match["bb"] else "html_options")
        main = self._option(tags.MAIN_OPTION, bounds, anchored=True)
        region = self._region_of(name, bounds)
        self._separate(name, region)
        if match["bb"] and name in tags.LITERALS and name in self.closed_names:
            self.literal = name
        if name in tags.PAIRED and (numbered := tags.NUMBERED_LINK.match(self.raw, match.start())):
            self.position = numbered.end()
        if name in tags.TITLED and main:
            self._copy(*main)
            self.separator = "\n"
        author = self._author(main or self._option(tags.AUTHOR_OPTION, bounds)) if region == QUOTE else ""
        target = (main or self._option(tags.TARGET_OPTION, bounds)) if name in tags.LINKS else None
        if target and name == "img" and "/" not in self.raw[slice(*target)]:
            target = None  # [img=640x480] gives a size
        self.open[name].append(_Open(self.offsets.length, region, author, target))
        if name in tags.VOID:
            self._close(name)

    def _close(self, name: str) -> None:
        self.literal = ""
        opened = self.open[name].pop() if self.open.get(name) else _Open(0)
        end = self.offsets.length
        if opened.region and opened.start < end:
            self.regions.append(Region(opened.start, end, opened.region, opened.author))
        if opened.target:
            self.links.append(Link(opened.start, end, html.unescape(self.raw[slice(*opened.target)]), *opened.target))
        self._separate(name, opened.region)

    def _region_of(self, name: str, bounds: tuple[int, int]) -> str:
        found = self._option(tags.CLASS_OPTION, bounds)
        classes = self.raw[slice(*found)] if found else ""
        if tags.POST_CLASS.search(classes):
            return ""
        if name in tags.QUOTES or tags.QUOTE_CLASS.search(classes):
            return QUOTE
        return SIGNATURE if name in tags.SIGNATURES or tags.SIGNATURE_CLASS.search(classes) else ""

    def _option(
        self, pattern: re.Pattern[str], bounds: tuple[int, int], anchored: bool = False
    ) -> tuple[int, int] | None:
        found = (pattern.match if anchored else pattern.search)(self.raw, *bounds) if bounds[0] >= 0 else None
        return found.span(found.lastgroup) if found and found.lastgroup and found[found.lastgroup] else None

    def _author(self, bounds: tuple[int, int] | None) -> str:
        written = tags.MARKUP.sub(lambda match: match["character"] or "", self.raw[slice(*bounds)]) if bounds else ""
        # vBulletin and XenForo append the number of the quoted post.
        return re.split(r";\d|, post:", html.unescape(written))[0].strip()

    def _separate(self, name: str, region: str) -> None:
        if region or name in tags.BLOCKS:
            self.separator = "\n"
        elif name in tags.CELLS and not self.separator:
            self.separator = "\t"

    def _copy(self, start: int, end: int) -> None:
        self._write(self.raw[start:end], start, end)

    def _write(self, text: str, raw_start: int, raw_end: int) -> None:
        if not text:
            return
        # A separator is written only once text follows it, so a post neither starts nor ends with one.
        if self.separator and self.pieces and self.pieces[-1][-1] != "\n" and text[0] != "\n":
            self.pieces.append(self.separator)
            self.offsets.add(1, raw_start, raw_start)
        self.separator = ""
        self.pieces.append(text)
        self.offsets.add(len(text), raw_start, raw_end)
