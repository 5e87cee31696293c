"""Host names: their canonical spelling and whether they end in a real suffix."""

import re
import unicodedata
from functools import cache
from ipaddress import ip_address

from publicsuffixlist import PublicSuffixList

RESERVED_SUFFIXES = frozenset({"example", "test", "onion", "i2p"})
LONGEST_HOST = 253
HOST_LABEL = re.compile(r"(?!-)[\w-]{1,63}(?<!-)")
URL_PARTS = re.compile(
    r"""
    (?: (?P<scheme>[\w*]+) :// )?
    (?P<user> [^/?\#@]* @ )?
    (?P<host> \[[0-9A-Fa-f:.]+\] | [\w.-]+ )
    (?P<port> :[0-9]{1,5} )?
    (?P<path> [/?\#].* )?
    """,
    re.VERBOSE,
)


@cache
def _suffixes() -> PublicSuffixList:
    return PublicSuffixList(accept_unknown=False, only_icann=True)


def canonical_host(host: str) -> str | None:
    """Lower-case punycode. A look-alike letter is encoded, never folded, so an imitation stays another host."""
    if len(host) > LONGEST_HOST:
        return None
    labels = unicodedata.normalize("NFC", host).lower().removesuffix(".").split(".")
    if not all(HOST_LABEL.fullmatch(label) for label in labels):
        return None
    return ".".join(label if label.isascii() else "xn--" + label.encode("punycode").decode() for label in labels)


def canonical_ip(address: str) -> str | None:
    try:
        return str(ip_address(address.strip("[]")))
    except ValueError:
        return None


def public_host(host: str) -> str | None:
    """The canonical spelling of a name under a public or reserved suffix."""
    canonical = canonical_host(host)
    if not canonical or "." not in canonical:
        return None
    reserved = canonical.rpartition(".")[2] in RESERVED_SUFFIXES
    return canonical if reserved or _suffixes().privatesuffix(canonical) else None


def without_www(host: str) -> str:
    return host.removeprefix("www.") if host.count(".") > 1 else host


def host_of(kind: str, value: str) -> str | None:
    """The host of a canonical value, spelled as the same bare domain or IP address would be."""
    if kind in ("domain", "onion"):
        return value
    if kind in ("email", "jabber"):
        return value.partition("@")[2] or None
    if kind == "url" and (parts := URL_PARTS.fullmatch(value)):
        return without_www(parts["host"].strip("[]"))
    return None
