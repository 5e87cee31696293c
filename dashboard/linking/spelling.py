"""One spelling for each contact and each domain, whichever way a post wrote it."""

from functools import cache

from publicsuffixlist import PublicSuffixList

from dashboard.models import Identifier
from extraction.identifiers import host_of
from extraction.identifiers.hosts import canonical_ip

ADDRESS_KINDS = ("jabber", "email")
SITE_KINDS = ("url", "domain", "onion")
# Writers of documentation and of redacted exports give each party a subdomain of these.
_RESERVED = ("example.com", "example.net", "example.org")
_TOX_KEY_DIGITS, _PGP_ID_DIGITS = 64, 16


def contact_of(identifier: Identifier) -> str | None:
    """None for a site or a network, which is not a way to reach one person."""
    kind, value = identifier.kind, identifier.value
    if kind in Identifier.WEB_KINDS:
        return None
    if kind in ADDRESS_KINDS:
        local, _, host = value.partition("@")
        # Mail to name+tag reaches name. On Jabber that is another account, which anybody may register.
        return f"address:{local.partition('+')[0] if kind == 'email' else local}@{host}"
    if kind == "tox":  # its owner may change the rest at will
        return f"tox:{value[:_TOX_KEY_DIGITS].upper()}"
    if kind == "pgp":  # a key's id is the end of its fingerprint
        return f"pgp:{value[-_PGP_ID_DIGITS:].upper()}"
    # A bare @name is nearly always Telegram's.
    return f"{'telegram' if kind == 'handle' else kind}:{value}"


def domain_of(identifier: Identifier) -> str | None:
    """The name that somebody registered: frost.example, for sales@frost.example and https://my.frost.example/vps."""
    host = host_of(identifier.kind, identifier.value)
    if not host or canonical_ip(host):
        return None
    labels = host.split(".")
    if ".".join(labels[-2:]) in _RESERVED:
        return ".".join(labels[-3:]) if len(labels) > 2 or identifier.kind in SITE_KINDS else None
    domain: str | None = _suffixes().privatesuffix(host)
    return domain


def markable(identifier: Identifier) -> str | None:
    """What a person marks as common on this identifier's page."""
    domain = domain_of(identifier)
    return contact_of(identifier) or (domain and f"domain:{domain}")


@cache
def _suffixes() -> PublicSuffixList:
    """With the private part of the list, so that two sites on github.io are two domains."""
    return PublicSuffixList()
