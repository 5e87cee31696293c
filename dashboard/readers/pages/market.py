"""A market's page as listings: one for a product's page, and one for each card of a grid."""

import re
from collections import defaultdict
from html import escape

from dashboard.readers.listings import fact_named, listing_row
from dashboard.readers.pages.address import address_of, title_of
from dashboard.readers.pages.body import compact
from dashboard.readers.pages.labels import PRICE, VENDOR, labelled, linked_vendors, price_at
from dashboard.readers.pages.outline import BOLD, MARGIN, Box, Outline
from dashboard.readers.pages.page import Page, values
from dashboard.readers.pages.shops import can_be_ordered, plan_row
from dashboard.readers.records import Row

_DESCRIPTION = re.compile(r"descr(?!ib)|описание|details|prod\w*[-_ ]?info", re.IGNORECASE)
_TITLE = re.compile(r"(?<![a-z])(?:title|heading)|(?:product|item|listing)-?name")
_REVIEW = re.compile(r"review|feedback|comment|отзыв", re.IGNORECASE)
_NO_PRICE = re.compile(r"(?<![a-z])(?:rates?|ticker|balance|wallet)(?![a-z])")
_HEADINGS = ("h1", "h2", "h3", "h4", "h5")
# How many pieces of text may stand between the name of a shop's product and its price.
_PRICE_WITHIN = 15


def listings(page: Page, outline: Outline, written: set[int]) -> list[Row]:
    """`written` are the leaves of what look like posts. A "Seller:" or a price typed there makes no listing."""
    prices = [
        at
        for at, leaf in enumerate(outline.leaves)
        if len(leaf.text) < 60 and at not in written and price_at(outline, at) and not _is_in(leaf.box, _NO_PRICE)
    ]
    if not prices:
        return []
    cards = _cards(outline, prices)
    in_cards = {at for card in cards for at in range(card.start, card.end)}
    rest = [at for at, leaf in enumerate(outline.leaves) if at not in in_cards and not leaf.box.zone & MARGIN]
    vendor = next(((at, value) for at, name, value in labelled(outline, rest) if name == VENDOR), None)
    vendor = vendor or next(linked_vendors(outline, rest, strict=True), None)
    own_prices = [at for at in prices if at not in in_cards and not outline.leaves[at].box.zone & MARGIN]
    if vendor and own_prices and vendor[0] not in written:
        return [_product(outline, vendor, own_prices, rest, title_of(page, []))]
    rows = [_card(outline, number, card, vendor[1] if vendor else "") for number, card in enumerate(cards, 1)]
    if sum(bool(row.author and row.thread_title) for row in rows) > len(rows) / 2:
        return rows
    # Beside posts, an offer without a vendor is a banner.
    return [] if written else _of_a_shop(page, outline, cards, own_prices, rest)


def _of_a_shop(page: Page, outline: Outline, cards: list[Box], own_prices: list[int], rest: list[int]) -> list[Row]:
    shop = address_of(page, [], known_engine=False).site
    shop = shop or next(iter(values(page.tree, "meta[property='og:site_name']", "content")), "")
    heading = next((box for box in reversed(outline.boxes) if box.tag == "h1" and box.start < box.end), None)
    near = [at for at in own_prices if heading and 0 < at - heading.start < _PRICE_WITHIN]
    near = [at for at in near if not outline.leaves[at].box.link and not (cards and cards[0].start < at + 3)]
    if heading and near and can_be_ordered(offer := _around(heading, near[0])):
        places = [at for at in rest if offer.start <= at < offer.end or _is_in(outline.leaves[at].box, _DESCRIPTION)]
        return [_product(outline, (heading.start, shop), near, places, title_of(page, []))]
    plans = [card for card in cards if can_be_ordered(card)]
    return [plan_row(outline, number, card, shop) for number, card in enumerate(plans, 1)]


def _around(box: Box, at: int) -> Box:
    while box.parent and box.end <= at:
        box = box.parent
    return box


def _cards(outline: Outline, prices: list[int]) -> list[Box]:
    """The largest set of like boxes with a price and a link each."""
    alike: defaultdict[object, dict[Box, None]] = defaultdict(dict)
    for at in prices:
        box: Box | None = outline.leaves[at].box
        while box and box.end - box.start < 40:
            inside = outline.leaves[box.start : box.end]
            if len(inside) > 2 and not box.zone & MARGIN and any(leaf.box.link for leaf in inside):
                alike[box.path, box.style.names[:1]][box] = None
            box = box.parent
    cards = max(alike.values(), key=lambda boxes: (len(boxes), sum(box.end - box.start for box in boxes)), default={})
    return list(cards) if len(cards) > 1 else []


def _card(outline: Outline, number: int, card: Box, shop: str) -> Row:
    places = list(range(card.start, card.end))
    facts = list(labelled(outline, places))
    vendors = [*((at, value) for at, name, value in facts if name == VENDOR), *linked_vendors(outline, places, False)]
    vendor = vendors[0][1] if vendors else shop
    leaves = [outline.leaves[at] for at in places if not price_at(outline, at)]
    titles = [
        leaf
        for leaf in leaves
        if (leaf.box.link or leaf.box.zone & BOLD) and not (vendor and leaf.text.startswith(vendor))
    ]
    title = max(titles, key=lambda leaf: (bool(leaf.box.link and leaf.box.zone & BOLD), len(leaf.text)), default=None)
    prose = max((leaf for leaf in leaves if leaf is not title), key=lambda leaf: len(leaf.text), default=None)
    return listing_row(
        number,
        title=title.text if title else "",
        vendor=vendor,
        description=compact([prose.box.node], None, "") if prose and len(prose.text) > 40 else "",
        facts=[
            *((name, value) for _, name, value in facts if name != VENDOR),
            *(("price", price_at(outline, at)) for at in places),
        ],
    )


def _product(outline: Outline, vendor: tuple[int, str], prices: list[int], places: list[int], page_title: str) -> Row:
    leaves = outline.leaves
    description = _description(outline, vendor[0], places)
    nearby = [
        at
        for at in places
        if abs(at - vendor[0]) < 80 and not (description and description.start <= at < description.end)
    ]
    facts = [(name, value) for _, name, value in labelled(outline, nearby) if name != VENDOR]
    price = min(prices, key=lambda at: (not _is_in(leaves[at].box, re.compile("price")), abs(at - vendor[0])))
    headings = [box for box in outline.boxes if box.tag in _HEADINGS and box.start < max(vendor[0], price)]
    headings = headings or [box for box in outline.boxes if _TITLE.search(box.style.hints) and box.end - box.start == 1]
    headings = [box for box in headings if box.start < box.end and not box.zone & MARGIN]
    above = [outline.text(box.start, box.end) for box in headings if box.start < max(vendor[0], price)][::-1]
    above = [
        text
        for text in above
        if not (vendor[1] and vendor[1] in text) and not PRICE.fullmatch(text) and not fact_named(text)
    ]
    title = next((text for text in above if text in page_title), above[0] if above else page_title)
    crumbs = [
        leaf.text for leaf in leaves if leaf.box.link and leaf.text != title and _is_in(leaf.box, re.compile("crumb"))
    ]
    # Markets that allow no markup show the description in a box that cannot be edited. A public key may be in one too.
    boxes = [node.text().strip() for node in outline.boxes[0].node.css("textarea[readonly], textarea[disabled]")]
    shown = escape(next((text for text in boxes if not text.startswith("-----")), ""), quote=False)
    return listing_row(
        1,
        title=title,
        vendor=vendor[1],
        description=shown or (compact([description.node], None, "") if description else ""),
        facts=[*facts, ("price", price_at(outline, price)), ("category", " / ".join(crumbs[1:]))],
    )


def _description(outline: Outline, vendor: int, places: list[int]) -> Box | None:
    """The box with most prose, or one that is called the description. Buyers' reviews are not the vendor's words."""
    prose: defaultdict[Box, float] = defaultdict(float)
    for at in places:
        box = outline.leaves[at].box
        while box.parent and box.tag in ("b", "i", "u", "em", "strong", "span", "font", "li", "ul"):
            box = box.parent
        if box.tag == "p" and box.parent and not box.parent.start <= vendor < box.parent.end:
            # Paragraphs under one heading are one description, but tabs above them are not part of it.
            box = box.parent if sum(child.tag == "p" for child in box.parent.children[:50]) > 1 else box
        if not (outline.leaves[at].box.link or box.start <= vendor < box.end or _is_in(box, _REVIEW)):
            heading = outline.leaves[box.start - 1].text[:30] if box.start else ""
            prose[box] += len(outline.leaves[at].text) * (
                5 if _DESCRIPTION.search(f"{box.style.hints} {heading}") else 1
            )
    return max(prose, key=prose.__getitem__, default=None)


def _is_in(box: Box | None, kind: re.Pattern[str]) -> bool:
    for _ in range(4):
        if box and kind.search(box.style.hints):
            return True
        box = box and box.parent
    return False
