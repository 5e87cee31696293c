"""A shop's own page. It names no vendor, so its products are posts by the site."""

import re
from html import escape

from dashboard.readers.listings import listing_row
from dashboard.readers.pages.labels import price_at
from dashboard.readers.pages.outline import Box, Outline
from dashboard.readers.records import Row

_ORDER = re.compile(
    r"\W*(?:(?:order|buy|purchase)(?: (?:it )?now)?|add to (?:cart|basket)|configure|get started|(?:choose|select) plan"
    r"|заказать|купить|(?:добавить )?в корзину|оформить заказ|арендовать)\W*",
    re.IGNORECASE,
)


def can_be_ordered(box: Box) -> bool:
    controls = box.node.css("a, button, input[type=submit], input[type=button]")[:2000]
    return any(_ORDER.fullmatch(" ".join((one.attrs.get("value") or one.text())[:200].split())) for one in controls)


def plan_row(outline: Outline, number: int, card: Box, shop: str) -> Row:
    """A plan's name comes first, and the short lines under it are its description."""
    places = range(card.start, card.end)
    price = next(filter(None, (price_at(outline, at) for at in places)), "")
    starts = dict.fromkeys(max(outline.line_around(at).start, card.start) for at in places)
    lines = [outline.text(at, min(outline.line_around(at).stop, card.end)) for at in starts]
    title, *others = [line for line in lines if line != price and not _ORDER.fullmatch(line)] or [""]
    description = escape("\n".join(others), quote=False)
    return listing_row(number, title=title, vendor=shop, description=description, facts=[("price", price)])
