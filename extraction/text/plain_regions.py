"""Quotes and signatures that no tag marks, as in mail, Markdown and scraped pages."""

import re
from collections.abc import Iterator

from extraction.text.readable import QUOTE, SIGNATURE, Region, region_at

# Sellers use ">" as a bullet under a heading and as an arrow (">> Order <<"), so a quote must open a paragraph.
_ANGLE_QUOTE = re.compile(
    r"(?:\A|(?<=\n\n)|(?<=wrote:\n)|(?<=said:\n)|(?<=писал:\n)|(?<=\(а\):\n))(?:>{1,2}(?!>)[^\n]*+(?<!<)(?:\n|\Z))+"
)
_QUOTE_HEAD = re.compile(r"^([^\n]{1,40}) (?:said|сказал\(а\)|написал\(а\)|писал\(а\)):", re.MULTILINE)
_QUOTE_FOOTS = ("Click to expand...", "Нажмите, чтобы раскрыть...", "Нажмите для раскрытия...")
_QUOTE_FOOT = re.compile("|".join(map(re.escape, _QUOTE_FOOTS)))
# Without a closing line, a quote is taken to be the paragraph under its head, or one line when that runs on.
_OPEN_QUOTE = re.compile(
    r"^(?:([^\n]{1,40}) (?:wrote|писал\(а\)):|Originally Posted by ([^\n]{1,60}(?=\n)))[ \t]*+\n*+(?!>)"
    r"(?:(?:[^\n]++\n){1,6}?(?=\n)|[^\n]++)",
    re.MULTILINE,
)
# A ">" line anywhere is a quote when it asks or speaks as "I": no bullet does.
_SPOKEN_LINE = re.compile(
    r"^> ?(?=[^\n]*?(?:\?(?!\w)|\b(?:i|my|need|я|мо[йяе]|нуж\w+)\b))[^\n]++", re.MULTILINE | re.IGNORECASE
)
# Mail's delimiter and vBulletin's. A longer tail is the rest of an advert under a ruler.
_SIGNATURE = re.compile(r"\n(?:-- |_{18})\n(?:[^\n]{0,200}+(?:\n|\Z)){1,4}\Z")


def with_plain_regions(text: str, tagged: list[Region]) -> list[Region]:
    """The tagged regions and the plain ones, in order and without overlaps."""
    merged: list[Region] = []
    for region in sorted(
        [*tagged, *_plain_regions(text, sorted(tagged))], key=lambda region: (region.start, -region.end)
    ):
        start = max(region.start, merged[-1].end) if merged else region.start
        words = text[start : region.end] if start < region.end else ""
        if words.strip():
            merged.append(region._replace(start=region.end - len(words.lstrip()), end=start + len(words.rstrip())))
    return merged


def _plain_regions(text: str, tagged: list[Region]) -> Iterator[Region]:
    if text.startswith(">") or "\n>" in text:
        yield from (Region(*match.span(), QUOTE) for match in _ANGLE_QUOTE.finditer(text))
        yield from (Region(*match.span(), QUOTE) for match in _SPOKEN_LINE.finditer(text))
    if "wrote:" in text or "писал(а):" in text or "Originally Posted" in text:
        yield from (
            Region(*match.span(), QUOTE, match[1] or match[2])
            for match in _OPEN_QUOTE.finditer(text)
            if not region_at(tagged, match.end() - 1)
        )
    if "..." in text:
        position = 0
        for foot in _QUOTE_FOOT.finditer(text):
            if head := _QUOTE_HEAD.search(text, position, foot.start()):
                yield Region(head.start(), foot.end(), QUOTE, head[1].strip())
            position = foot.end()
    if ("\n-- \n" in text or "\n__" in text) and (signature := _SIGNATURE.search(text)):
        yield Region(*signature.span(), SIGNATURE)
