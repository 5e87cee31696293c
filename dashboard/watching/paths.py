"""Gives every identifier a path, such that a domain's or a range's path begins the paths of all that lies within it.

A host is its labels from right to left, each closed by a dot, and an address is its bits. A page or a mailbox follows
its host. Paths are hexadecimal, which every collation sorts alike.
"""

import socket

from extraction.identifiers.hosts import URL_PARTS, host_of
from extraction.text.duplicates import digest

SAME, WITHIN, AROUND, ANNOUNCED = "same", "within", "around", "announced"
# How an identifier stands to a selector.
RELATIONS = {SAME: "is", WITHIN: "lies within", AROUND: "is a range that holds", ANNOUNCED: "is announced by"}
# Sorts after everything that may follow a path.
PAST = "g"
_HOST, _OTHER, _LEAF = "d", "e", "ff"
ADDRESSES = ("4", "6")
TOX_KEY_LENGTH = 64


def path_of(kind: str, value: str) -> str:
    if kind in ("ip", "cidr"):
        address, _, length = value.partition("/")
        if bits := _bits(address):
            return bits[: 1 + int(length)] if length.isdecimal() else bits
    if kind == "tox":  # its owner may change the digits that follow the public key
        key, digits = value[:TOX_KEY_LENGTH], value[TOX_KEY_LENGTH:]
        return _OTHER + digest(kind, key)[:20] + (digits and _LEAF + digest(digits)[:16])
    if not (host := host_of(kind, value)):
        return _OTHER + digest(kind, value)[:20]
    path = _bits(host) or _HOST + "".join(f"{label}." for label in reversed(host.split("."))).encode().hex()
    rest = page_of_url(value) if kind == "url" else value if kind in ("email", "jabber") else None
    return path if rest is None else path + _LEAF + digest(rest)[:16]


def page_of_url(url: str) -> str:
    """Whatever its scheme and port. Empty for a site's front page."""
    parts = URL_PARTS.fullmatch(url)
    return (parts["path"] or "").partition("#")[0].rstrip("/") if parts else url


def packed_address(address: str) -> bytes:
    """Empty for anything but an IPv4 or IPv6 address in its plain spelling."""
    try:
        return socket.inet_pton(socket.AF_INET6 if ":" in address else socket.AF_INET, address)
    except (OSError, ValueError):
        return b""


def bounds_of(path: str) -> tuple[int, int]:
    """The first and last address of an address's or range's path, as `number_of` counts them."""
    bits, width = path[1:].partition(_LEAF)[0], 32 if path[0] == "4" else 128
    free = width - len(bits)
    first = int("1" + bits, 2) << free
    return first, first | (1 << free) - 1


def number_of(packed: bytes) -> int:
    """A leading one keeps IPv4 and IPv6 addresses apart."""
    return int.from_bytes(b"\1" + packed)


def _bits(address: str) -> str:
    packed = packed_address(address)
    return packed.hex() and ("4" if len(packed) == 4 else "6") + f"{number_of(packed):b}"[1:]
