"""The kind and value of a span that a tagger or a person has marked.

The mark settles that the words are meant as an identifier, so only their syntax is checked here.
"""

import re

from .addresses import make_address
from .channels import NETWORK_KINDS
from .finder import find_identifiers
from .icq import read_icq
from .identifier import Identifier, identify
from .keys import read_key
from .links import read_link
from .names import NOT_A_NAME, TELEGRAM_NAME
from .networks import read_network
from .passage import Passage
from .phones import read_phone
from .unmasking import Unmasked

CONTEXT = 300
EDGE_SIGNS = " \t*`\"'«»<>,;:!?."
SPELLED_AT = re.compile(r"[ _](?:at|ät|собака|собачка|гав)[ _]", re.IGNORECASE)
ACCOUNT_NAME = re.compile(r"[@#]?\w[\w.-]{1,62}\w(?:#[0-9]{4})?")
PHONE_CHARACTERS = re.compile(r"[+(0-9][0-9 ().+-]+")


def read_identifier(text: str, start: int, end: int, label: str) -> Identifier | None:
    """The identifier at exactly this span, or None when its words cannot be one. The label follows the kind."""
    if not 0 <= start < end <= len(text) or len(text[start:end].splitlines()) > 1:
        return None
    before, after = text[max(start - CONTEXT, 0) : start], text[end : end + CONTEXT]
    for found in find_identifiers(before + text[start:end] + after):
        if (found.start, found.end, found.label) == (len(before), len(before) + end - start, label):
            return found._replace(start=start, end=end)
    before, words = Unmasked(before).text, Unmasked(text[start:end]).text.strip(EDGE_SIGNS)
    passage = Passage(before + words + after)
    if not words or not passage.text.startswith(words, len(before)):
        return None
    read = _read(passage, len(before), len(before) + len(words), label)
    return read._replace(start=start, end=end) if read else None


def _read(passage: Passage, start: int, end: int, label: str) -> Identifier | None:
    words = passage.text[start:end]
    if label == "icq":
        return read_icq(passage.text, start, end)
    if label == "jabber_mail":
        local, _, host = (words if "@" in words else SPELLED_AT.sub("@", words, 1)).replace(" ", "").partition("@")
        return make_address(passage, start, end, local, host)
    if label == "url":
        compact = re.sub(r" ?\. ?", ".", words)
        return read_network(compact, 0, len(compact)) or read_link(compact, 0, len(compact))
    return _read_contact(passage, start, end) if label == "other_contact" else None


def _read_contact(passage: Passage, start: int, end: int) -> Identifier | None:
    words = passage.text[start:end]
    channel = passage.channel_of(start, end)
    if "/" in words:
        compact = re.sub(r" ?([./]) ?", r"\1", words)
        return read_link(compact, 0, len(compact))
    if PHONE_CHARACTERS.fullmatch(words):
        if channel == "handle" and words.isdigit():
            return identify(start, end, "handle", words)
        return read_phone(passage, start, end)
    if key := read_key(passage, start, end, marked=True):
        return key
    if not ACCOUNT_NAME.fullmatch(words):
        alone = find_identifiers(words)
        return alone[0] if len(alone) == 1 and alone[0][:3] == (0, len(words), "other_contact") else None
    name = words.removeprefix("@").lower()
    if len(name) > 50 or NOT_A_NAME.fullmatch(words.lower()) or not re.search("[a-z]", name):
        return None
    kind = NETWORK_KINDS.get(channel or "", "telegram" if words.startswith("@") else "handle")
    return identify(start, end, "handle" if kind == "telegram" and not TELEGRAM_NAME.fullmatch(name) else kind, name)
