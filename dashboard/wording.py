"""Labels and values as an investigator without Russian reads them."""

import re
from typing import Any

from extraction.lexicon import country_name
from extraction.text.words import CYRILLIC
from extraction.values.english import gloss

LABEL_NAMES = {
    "service": "Service",
    "content": "Use",
    "location": "Location",
    "price": "Price",
    "currency": "Currency",
    "payment_period": "Period",
    "payment_method": "Payment",
    "service_detail": "Term",
    "tech_spec": "Specification",
    "support": "Support",
    "channel": "Channel",
    "icq": "ICQ",
    "jabber_mail": "Jabber or e-mail",
    "other_contact": "Other contact",
    "url": "Address",
    "nickname": "Name",
}
_KIND_NAMES = {
    "icq": "ICQ",
    "email": "E-mail",
    "url": "URL",
    "ip": "IP",
    "cidr": "IP range",
    "asn": "AS number",
    "pgp": "PGP",
}
DISOWNED = {
    "denied": "not on offer",
    "latency": "a latency figure, not a location on offer",
    "warning": "warned against",
    "escrow": "an escrow's",
    "referral": "someone else's",
}
_UNITS = {"H": "hour", "D": "day", "W": "week", "M": "month", "Y": "year"}
# Marks a word-by-word reading, as against a term from the vocabulary.
GLOSS_MARK = "≈ "


def label_name(label: str) -> str:
    """A trained model or a case may bring labels of its own."""
    return LABEL_NAMES.get(label) or (label[:1].upper() + label[1:]).replace("_", " ")


def kind_name(kind: str) -> str:
    return _KIND_NAMES.get(kind, kind.capitalize())


def language_name(code: str) -> str:
    from babel import Locale

    return str(Locale("en").languages.get(code.partition("-")[0], code))


def period_name(period: str) -> str:
    match = re.fullmatch(r"PT?(\d+)([HDWMY])", period)
    if not match:
        return period
    return _UNITS[match[2]] if match[1] == "1" else f"{match[1]} {_UNITS[match[2]]}s"


def amount(value: str, details: dict[str, Any]) -> str:
    figures = f"{value}–{details['up_to']}" if "up_to" in details else value
    currency = in_english("currency", details.get("currency", ""), {})
    return f"{'from ' if details.get('from') else ''}{figures} {currency}".strip()


def in_english(label: str, value: str, details: dict[str, Any]) -> str:
    if "kind" in details:
        return value  # a look-alike letter is what tells an impostor's handle from the real one
    if label == "price":
        return " / ".join(filter(None, [amount(value, details), period_name(details.get("period", ""))]))
    if label == "payment_period":
        return period_name(value)
    if label == "location" and (code := details.get("country")) and country_name(code) != value:
        return f"{value}, {country_name(code)}"
    return GLOSS_MARK + gloss(value, label) if CYRILLIC.search(value) else value
