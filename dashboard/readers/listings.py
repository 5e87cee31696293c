"""A market's listing as a post by its vendor."""

import re
from collections.abc import Iterable

from dashboard.readers.records import Row

# Price, category, market, stock and views are the fields of Bakermans et al., beside title, description and vendor.
_LABELS = {
    "price": "price purchaseprice productprice itemprice unitprice priceusd cost цена стоимость ціна prix preis",
    "currency": "currency валюта",
    "category": "category productcategory categories model modèle productclass категория рубрика категорія catégorie",
    "market": "market marketname marketplace маркет площадка рынок",
    "stock": "stock instock quantityinstock quantity quantityleft qty availability available itemsleft "
    "наличие вналичии остаток количество disponibilité",
    "views": "views productviews viewcount просмотры просмотров",
    "sold": "sold sales itemssold amountsold orders продано продаж продажи",
    "ships from": "shipsfrom shipfrom shippingfrom shippedfrom origin origincountry откуда отправкаиз доставкаиз",
    "ships to": "shipsto shipto shippingto destination destinations куда доставкав отправкав",
    "location": "location country локация страна расположение",
    "payment": "payment paymentmethod paymentmethods escrow оплата способоплаты",
    "rating": "rating vendorrating рейтинг",
}
_FACTS = {label: fact for fact, labels in _LABELS.items() for label in labels.split()}
# These say what is on offer, so the extractor is to see them. Shipping "worldwide" is no server's location.
_IN_TEXT = ("price", "category", "location", "payment")
_LONGEST_FACT = 500


def fact_named(label: str) -> str | None:
    """The English name of the fact that a label or key such as "Ships from:" or "Цена" stands for."""
    return _FACTS.get(re.sub(r"[\W_]", "", label[:60].lower()))


def listing_row(
    line: int,
    *,
    title: str,
    vendor: str,
    description: str,
    facts: Iterable[tuple[str, str]],
    post_id: str = "",
    date: str = "",
) -> Row:
    """A thread of one post. `facts` pair a name from `fact_named` with its value. The first of a name counts."""
    known: dict[str, str] = {}
    for name, written in facts:
        if value := " ".join(written.split())[:_LONGEST_FACT]:
            known.setdefault(name, value)
    if known.get("price", "")[-1:].isdigit() and "currency" in known:
        known["price"] += " " + known.pop("currency")
    title, vendor = " ".join(title.split()), vendor.strip()
    terms = "\n".join(f"{name.capitalize()}: {known[name]}" for name in _IN_TEXT if name in known)
    text = "\n\n".join(filter(None, [description.strip() or title, terms]))
    # Two vendors may give their listings one title.
    thread_id = post_id or f"{vendor}: {title}"[:400]
    return Row(line, post_id, thread_id, title, vendor, date, text, facts=tuple(known.items()), opens=True)
