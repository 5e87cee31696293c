"""Whether a domain that two accounts give is their own, or a server or site that anybody uses."""

import re
from enum import IntEnum

from dashboard.linking import names
from dashboard.linking.sightings import Sighting, sentence_around
from dashboard.linking.spelling import ADDRESS_KINDS
from dashboard.models import Span
from extraction.identifiers.addresses import ROLE_NAME
from extraction.identifiers.hosts import URL_PARTS

_SHORTEST_BRAND = 4
_OPEN_TO_ALL = re.compile(
    r"jab|xmpp|^jid|mail|inbox|chat|talk|messeng|^post|pochta|^im$|-im$|^im-"
    r"|img|image|^pi[cx]|pics?$|photo|foto|screen|shot|paste|upload|^files?|share|short|speedtest|whois|forum|board"
    r"|escrow|garant|exchang|obmen"
)
_CALLED_SITE = re.compile(
    r"\b(?:(?:web ?)?site|web|www|order\w*|panel|billing|client area|shop|store|mirror|home ?page|visit|sign ?up|our"
    r"|looking glass|lg|status|сайт\w*|заказ\w*|панел\w+|биллинг|кабинет|магазин|зеркал\w+|наш\w*)\b",
    re.IGNORECASE,
)
_FORUM_PAGE = re.compile(r"thread|topic|/posts?/|/forums?/|/t/|[?&/](?:ref|aff)\w*[=/.]", re.IGNORECASE)


class Standing(IntEnum):
    # Nothing says that it is theirs: a link deep into it, or a personal address there, as on any public server.
    GUEST = 0
    # Its front page, or an address such as sales@.
    GIVEN = 1
    CALLED_OWN = 2
    # Their name or brand is in it.
    BRANDED = 3


def standing(sighting: Sighting, span: Span, domain: str) -> Standing | None:
    kind, value = sighting.identifier.kind, sighting.identifier.value
    path = (parts["path"] or "") if kind == "url" and (parts := URL_PARTS.fullmatch(value)) else ""
    if _is_branded(sighting, span, domain):
        return Standing.BRANDED
    if _FORUM_PAGE.search(path):
        return None
    if kind in ADDRESS_KINDS:
        return Standing.GIVEN if ROLE_NAME.fullmatch(value.partition("@")[0]) else Standing.GUEST
    if _CALLED_SITE.search(sentence_around(span)[0][-40:]):
        return Standing.CALLED_OWN
    return Standing.GUEST if path.strip("/") else Standing.GIVEN


def sounds_public(domain: str) -> bool:
    return bool(_OPEN_TO_ALL.search(domain.partition(".")[0]))


def is_strong(domain: str, one: Standing, other: Standing) -> bool | None:
    """None where the domain ties nobody."""
    lower, higher = sorted((one, other))
    if sounds_public(domain):
        return True if higher == Standing.BRANDED and lower >= Standing.CALLED_OWN else None
    if higher >= Standing.CALLED_OWN:
        return True
    return False if lower == Standing.GIVEN else None


def _is_branded(sighting: Sighting, span: Span, domain: str) -> bool:
    label = domain.partition(".")[0]
    brand, name = names.stem(label) or names.sound(label), sighting.account.name
    if len(brand) < _SHORTEST_BRAND or not names.is_telling(label):
        return False
    if brand in names.sound(name) or (names.stem(name) and names.stem(name) in brand):
        return True
    # A brand leads the title of its seller's thread. What is only used or resold comes later.
    thread = span.post.thread
    lead = "".join(thread.title.split()[:2])
    return thread.starter_id == sighting.account.pk and span.post.is_offer and names.sound(label) in names.sound(lead)
