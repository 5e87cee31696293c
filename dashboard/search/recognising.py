"""What one pasted value may be."""

import re

from dashboard.models import Case
from dashboard.watching.paths import packed_address, page_of_url
from extraction.identifiers import Identifier, find_identifiers, read_identifier
from extraction.identifiers.hosts import host_of
from extraction.lexicon import lexicon

_LONGEST = 2000
NAME_KINDS = ("telegram", "skype", "discord", "handle")
_CAPTIONS = ("channel", "payment_method")
_DIGITS = re.compile(r"[+(]?\d[\d ().–-]+")
_NAME = re.compile(r"@?\w[\w.-]+")
_CAPTION = re.compile(
    r"(?:tel|phone|тел|телефон|site|сайт|url|domain|домен|ip|wallet|кошел[её]к|mailto|xmpp)\.?", re.IGNORECASE
)
# What a wallet copies, or a QR code holds.
_PAYMENT_LINK = re.compile(r"(?:bitcoin|litecoin|ethereum|monero|tron):(\w{25,})(?:\?\S*)?", re.IGNORECASE)
_TOX_KEY = re.compile(r"(?:tox(?: id)?:? ?)?([0-9a-f]{64})(?:[0-9a-f]{12})?", re.IGNORECASE)
_AROUND = " \t\r\n\"'«»“”<>,;"


def recognise(written: str) -> list[tuple[str, str]]:
    """Every plausible kind and canonical value, the surest first. Bare digits or a bare name have several.

    An address is given as "email": it has the same key as the Jabber address of that spelling.
    """
    text = " ".join(written.strip(_AROUND).split())
    if not text or len(text) > _LONGEST:
        return []
    text = link[1] if (link := _PAYMENT_LINK.fullmatch(text)) else text
    found = [one for one in find_identifiers(text) if _stands_alone(text, one)]
    readings = [("email" if one.kind == "jabber" else one.kind, one.value) for one in found]
    if _DIGITS.fullmatch(text):
        # Dotted digits that read as an address are no phone.
        readings += [] if any(one.label == "url" for one in found) else _as_number(text)
    elif not found:
        readings += _as_marked(text)
    # "live.name" may be a domain or a Skype name, and "@name" is not always on Telegram.
    if _NAME.fullmatch(text) and any(map(str.isalpha, text)) and all(one.kind != "wallet" for one in found):
        name = text.removeprefix("@").lower()
        readings += [(kind, name) for kind in NAME_KINDS if kind != "telegram" or not re.search("[.-]", name)]
    return list(dict.fromkeys(readings))


def recognise_in(case: Case, written: str) -> list[tuple[str, str]]:
    """A Tox id is a public key and digits that its owner may change, so a key stands for each id that has it."""
    readings = recognise(written)
    if key := _TOX_KEY.fullmatch(written.strip(_AROUND)):
        readings += case.identifiers.filter(kind="tox", value__startswith=key[1].upper()).values_list("kind", "value")
    return list(dict.fromkeys(readings))


def widened(kind: str, value: str) -> tuple[str, str]:
    """The address of a front page stands for its whole site."""
    if kind == "url" and not page_of_url(value) and (host := host_of(kind, value)):
        return "ip" if packed_address(host) else "domain", host
    return kind, value


def _stands_alone(text: str, found: Identifier) -> bool:
    """It may have a caption, as in "ICQ: 700-100-200"."""
    rest = f"{text[: found.start]} {text[found.end :]}".strip(" :=-–—()/.@")
    return not rest or bool(_CAPTION.fullmatch(rest) or any(lexicon().exact(label, rest) for label in _CAPTIONS))


def _as_number(text: str) -> list[tuple[str, str]]:
    # The language around a national number gives it its country, so both are tried.
    phones = [_marked(caption, text, "other_contact") for caption in ("телефон: ", "phone: ")]
    icq = None if text.startswith("+") else _marked("", text, "icq")
    readings = [(one.kind, one.value) for one in (icq, *phones) if one]
    return readings + ([("handle", text)] if text.isdecimal() and len(text) > 4 else [])


def _as_marked(text: str) -> list[tuple[str, str]]:
    """Spellings that the finder takes only from a person or a tagger, such as "tariffs.zip" or a bare key."""
    found = [_marked("", text, label) for label in ("jabber_mail", "url", "other_contact")]
    return [(one.kind, one.value) for one in found if one and one.kind not in NAME_KINDS]


def _marked(caption: str, text: str, label: str) -> Identifier | None:
    return read_identifier(caption + text, len(caption), len(caption) + len(text), label)
