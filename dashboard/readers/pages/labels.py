"""The vendor, price and other labelled values on a market's page."""

import re
from collections.abc import Iterator

from dashboard.readers.listings import fact_named
from dashboard.readers.pages.outline import Outline

VENDOR = "vendor"
_VENDOR_LABEL = re.compile(
    r"(?:vendor|seller|sold by|merchant|shop|store|продавец|магазин|vendeur|verkäufer)(?: name)?", re.I
)
_VENDOR_LINK = re.compile(r"vendor|seller|merchant|/(?:store|shop|user|profile)s?[/.?]", re.IGNORECASE)
_MEMBER_LINK = re.compile(r"user|member|profile|nick", re.IGNORECASE)
# Only a vendor has one.
_RATING = re.compile(r"[(\[] ?\d[\d.,]* ?(?:%|/ ?5)")
_MONEY = r"(?:[$€£₽฿₿]|USD|EUR|GBP|RUB|BTC|XMR|LTC|USDT|руб\.?|р\.)"
PRICE = re.compile(rf"{_MONEY} ?\d[\d.,]*(?: {_MONEY})?|\d[\d., ]*{_MONEY}(?!\w)")
_COUNTED = re.compile(r"(\d[\d,]*) (in stock|items? sold|sold|views|available|в наличии)\b", re.IGNORECASE)


def price_at(outline: Outline, at: int) -> str:
    """The amount and its currency may be elements of their own."""
    text = outline.leaves[at].text
    if not any(map(str.isdigit, text)):
        return ""
    line = outline.line_around(at)
    found = PRICE.search(text) or PRICE.fullmatch(outline.text(at, min(at + 2, line.stop)))
    if not found and not outline.text(max(at - 2, line.start), at)[:1].isdigit():
        found = PRICE.fullmatch(outline.text(max(at - 1, line.start), at + 1))
    return found[0] if found else ""


def labelled(outline: Outline, places: list[int]) -> Iterator[tuple[int, str, str]]:
    """Each "Label: value", whether in one piece of text, on one line or in two cells."""
    leaves = outline.leaves
    for at in places:
        label, _, value = leaves[at].text[:200].partition(":")
        name = VENDOR if _VENDOR_LABEL.fullmatch(label.strip()) else fact_named(label) if len(label) < 30 else None
        if name and not leaves[at].box.link:
            if not value.strip() and at + 1 < len(leaves) and not fact_named(leaves[at + 1].text):
                start = at + 1 + (leaves[at + 1].text == ":" and at + 2 < len(leaves))
                stop = start + 1 if name == VENDOR else outline.line_around(start).stop
                ends = (after for after in range(start + 1, stop) if leaves[after].text.endswith(":"))
                value = outline.text(start, next(ends, stop))
            # A vendor's rating follows the name.
            if value := (re.sub(r" [(\[].*", "", value) if name == VENDOR else value).strip():
                yield at, name, value
        elif counted := _COUNTED.match(leaves[at].text):
            yield at, fact_named(counted[2]) or "sold", counted[1]


def linked_vendors(outline: Outline, places: list[int], strict: bool) -> Iterator[tuple[int, str]]:
    for at in places:
        leaf = outline.leaves[at]
        named = re.search("vendor|seller", f"{leaf.box.style.hints} {leaf.box.parent and leaf.box.parent.style.hints}")
        linked = (
            re.search("(?i)(?:vendor|seller)s?(?:/|=|\\.php\\?)\\w", leaf.box.href)
            or (_MEMBER_LINK.search(leaf.box.href) and _RATING.match(outline.text(at + 1, at + 2)))
            if strict
            else _VENDOR_LINK.search(leaf.box.href)
        )
        if (linked or (named and leaf.box.link)) and len(leaf.text) < 40 and leaf.text.count(" ") < 3:
            yield at, re.sub(r" [(\[].*", "", leaf.text)
