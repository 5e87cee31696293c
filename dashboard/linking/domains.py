"""Whether a domain that two accounts give is their own, or a server or site that anybody uses."""

import re
from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple

from dashboard.linking import names
from dashboard.linking.evidence import AS_THEIR_OWN, DOMAIN, Evidence, piece
from dashboard.linking.likenesses import imitates
from dashboard.linking.sightings import Place, Sighting
from dashboard.linking.spelling import ADDRESS_KINDS, domain_of
from dashboard.models import Account, Span
from extraction.identifiers import host_of
from extraction.identifiers.addresses import ROLE_NAME
from extraction.identifiers.hosts import URL_PARTS

_SHORTEST_BRAND = 4
# So many different addresses of people who show no other tie to a domain make it a public server.
_TENANTS = 2
_OPEN_TO_ALL = re.compile(
    r"jab|xmpp|^jid|mail|inbox|chat|talk|messeng|^post|pochta|^im$|-im$|^im-"
    r"|img|image|^pi[cx]|pics?$|photo|foto|screen|shot|paste|upload|^files?|share|short|speedtest|whois|forum|board"
    r"|escrow|garant|exchang|obmen"
)
_CALLED_SITE = re.compile(r"\b(?:(?:web ?)?site|web|www|mirror|home ?page|visit|onion|сайт\w*|зеркал\w+)\b")
# These may as well lead to a stall on somebody's market.
_CALLED_SHOP = re.compile(
    r"\b(?:order\w*|shop|store|sign ?up|buy|plans|prices|details|more"
    r"|заказ\w*|купить|магазин|тариф\w*|прайс|цены|подробн\w+)\b"
)
# After these a bare domain is as often the software's maker.
_CALLED_TOOL = re.compile(r"\b(?:panel|billing|client area|looking glass|status|панел\w+|биллинг|кабинет)\b")
_STALL = re.compile(
    r"/(?:sellers?|vendors?|shops?|stores?|items?|itm|products?|profiles?|users?|u)/|/@|^/\d+", re.IGNORECASE
)
# What sellers keep on, or get from, other people's sites.
_KEPT_ELSEWHERE = re.compile(
    r"screen|photo|picture|image|banner|video|proof|benchmark|speed ?test|review|feedback|pay(?:ments?)? (?:via|by|thr)"
    r"|data ?cent|(?:jabber|xmpp)[ -]server|скрин|фото|картин|баннер|видео|пруф|отзыв|оплат\w+ через|\bдц\b"
    r"|дата-?центр|(?:jabber|xmpp|жаббер)[ -]сервер|register (?:at|on)"
)
_SHOP_PAGE = re.compile(r"vps|vds|dedic|server|order|cart|pric|offer|plan|buy|billing|tarif|login", re.IGNORECASE)
_FORUM_PAGE = re.compile(r"thread|topic|/posts?/|/forums?/|/t/|[?&/](?:ref|aff)\w*[=/.]", re.IGNORECASE)


class Standing(IntEnum):
    # A link deep into it, or a personal address there, as anyone has on a public server.
    GUEST = 0
    # Its front page spoken of in passing, or an address such as sales@.
    GIVEN = 1
    # Standing among their contacts, or given as the place to order.
    LISTED = 2
    # Announced as their site.
    CALLED_SITE = 3
    # Their name or brand is in it.
    BRANDED = 4


class _Given(NamedTuple):
    standing: Standing
    sighting: Sighting
    place: Place

    @property
    def is_address(self) -> bool:
        return self.sighting.identifier.kind in ADDRESS_KINDS

    @property
    def is_clear(self) -> bool:
        return self.standing == Standing.BRANDED or self.is_address or self.place.is_direct


def same_domain(one: list[Sighting], other: list[Sighting], everyone: list[list[Sighting]]) -> Iterator[Evidence]:
    """Each list is what one account gives at the domain."""
    if not (one and other and (first := _best(one, other[0].account)) and (second := _best(other, one[0].account))):
        return
    identifier, claims = first.sighting.identifier, [given.sighting.holding.claims for given in (first, second)]
    domain = domain_of(identifier) or ""
    if not any(claims) or (identifier == second.sighting.identifier and identifier.kind in ADDRESS_KINDS):
        return  # the same address is evidence of another kind
    lower, higher = sorted((first, second), key=lambda given: given.standing)
    is_owned = higher.standing >= Standing.LISTED
    is_open = _OPEN_TO_ALL.search(domain.partition(".")[0])
    if is_open and lower.standing < Standing.LISTED and higher.standing < Standing.BRANDED:
        return
    if lower.standing == Standing.GUEST and (is_open or not is_owned or _has_tenants(everyone, one[0].account)):
        return
    # The users of a public server name it beside their address there, and its keeper may sell hosting too.
    is_user = lower.standing == Standing.LISTED and _is_tenant(one if lower is first else other)
    if is_user and (is_open or _has_tenants(everyone, one[0].account)):
        return
    bystanders = [seen[0] for seen in everyone if seen and seen[0].account not in (one[0].account, other[0].account)]
    if any(imitates(given.sighting, victim) for given in (first, second) for victim in bystanders):
        return
    # Only the owner hands out addresses, while anybody may link to a site.
    has_address = lower.is_address and lower.place.is_plain and (is_owned or (higher.is_address and not bystanders))
    strong = all(claims) and first.is_clear and second.is_clear
    strong = strong and (lower.standing >= Standing.LISTED or has_address)
    says = f"Both give {domain}{AS_THEIR_OWN}" if strong else f"Both give the domain {domain}"
    sides = [given.sighting.side(given.place) for given in (first, second)]
    yield piece(DOMAIN, says, sides, strong, f"domain:{domain}")


def _best(sightings: list[Sighting], other: Account) -> _Given | None:
    given = [
        _Given(standing, sighting, place)
        for sighting in sightings
        for place in sighting.places(other)
        if (standing := _standing(sighting, place)) is not None
        and (sighting.holding.claims or standing >= Standing.LISTED)
    ]
    return max(
        given,
        key=lambda one: (one.sighting.holding.claims, one.standing >= Standing.LISTED, one.is_clear, one.standing),
        default=None,
    )


def _is_tenant(sightings: list[Sighting]) -> bool:
    return any(one.identifier.kind in ADDRESS_KINDS and not _is_role(one.identifier.value) for one in sightings)


def _is_role(address: str) -> bool:
    return bool(ROLE_NAME.fullmatch(address.partition("@")[0]))


def _has_tenants(everyone: list[list[Sighting]], host: Account) -> bool:
    best = filter(None, (_best(sightings, host) for sightings in everyone))
    return len({one.sighting.identifier for one in best if one.standing == Standing.GUEST}) >= _TENANTS


def _standing(sighting: Sighting, place: Place) -> Standing | None:
    kind, value = sighting.identifier.kind, sighting.identifier.value
    path = (parts["path"] or "") if kind == "url" and (parts := URL_PARTS.fullmatch(value)) else ""
    if _is_branded(sighting, place.span, domain := domain_of(sighting.identifier) or ""):
        return Standing.BRANDED
    if kind in ADDRESS_KINDS:
        return Standing.GIVEN if _is_role(value) else Standing.GUEST
    before = place.sentence.before[-50:]
    if _FORUM_PAGE.search(path) or _KEPT_ELSEWHERE.search(before):
        return None
    is_bare = not path.strip("/") and host_of(kind, value) in (domain, f"www.{domain}")
    if _STALL.search(path) or (is_bare and _CALLED_TOOL.search(before) and not _CALLED_SITE.search(before)):
        return Standing.GUEST
    is_front = not path.strip("/") or _SHOP_PAGE.search(path)
    is_called = _CALLED_SHOP.search(before) or _CALLED_TOOL.search(before)
    if _CALLED_SITE.search(before):
        return Standing.CALLED_SITE
    if is_front and (is_called or place.is_plain or place.span.part == Span.Part.LINK):
        return Standing.LISTED
    return Standing.GIVEN if is_front else Standing.GUEST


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
