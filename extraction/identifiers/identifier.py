"""The record that every finder returns."""

from typing import NamedTuple

KINDS_BY_LABEL = {
    "icq": ("icq",),
    "jabber_mail": ("jabber", "email"),
    "other_contact": ("telegram", "skype", "phone", "tox", "session", "matrix", "discord", "wallet", "pgp", "handle"),
    "url": ("url", "domain", "ip", "cidr", "onion"),
    "tech_spec": ("asn",),
}
LABEL_BY_KIND = {kind: label for label, kinds in KINDS_BY_LABEL.items() for kind in kinds}


class Identifier(NamedTuple):
    """A span in code points. One that is not `valid` failed its checksum and must link nobody."""

    start: int
    end: int
    label: str
    kind: str
    value: str
    valid: bool = True


def identify(start: int, end: int, kind: str, value: str, valid: bool = True) -> Identifier:
    return Identifier(start, end, LABEL_BY_KIND[kind], kind, value, valid)
