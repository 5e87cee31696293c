"""Identifiers as STIX cyber-observable objects, with the ids that section 2.9 of the standard gives them."""

import json
import re
from typing import Any
from urllib.parse import quote
from uuid import UUID, uuid5

from dashboard.models import Identifier

_NAMESPACE = UUID("00abedb4-aa42-466c-9c01-fed23315a9b7")
_SCHEME = re.compile(r"[a-z][a-z0-9+.-]*://")
_ID_PROPERTIES = ("value", "number", "account_type", "user_id", "account_login")


def observable(kind: str, **properties: str | int) -> dict[str, Any]:
    telling = {name: value for name, value in properties.items() if name in _ID_PROPERTIES}
    canonical = json.dumps(telling, sort_keys=True, separators=(",", ":"), ensure_ascii=False)
    return {"type": kind, "spec_version": "2.1", "id": f"{kind}--{uuid5(_NAMESPACE, canonical)}", **properties}


def observable_of(identifier: Identifier) -> dict[str, Any]:
    value = identifier.value
    match identifier.kind:
        case "domain" | "onion":
            return observable("domain-name", value=value)
        case "url":
            return observable("url", value=as_uri(value))
        case "ip" | "cidr":
            return observable("ipv6-addr" if ":" in value else "ipv4-addr", value=value)
        case "asn":
            return observable("autonomous-system", number=int(value.removeprefix("AS")))
        case "email" if value.isascii():
            return observable("email-addr", value=value)
    # The standard has no type for a messenger, a phone, a wallet or a key, and leaves the kinds of account open.
    return observable("user-account", account_type=identifier.kind, account_login=value)


def as_uri(url: str) -> str:
    """Sellers leave out the scheme and write Cyrillic paths, and RFC 3986 allows neither."""
    scheme, _, rest = (url if _SCHEME.match(url) else f"http://{url}").partition("://")
    host, slash, path = rest.partition("/")
    return f"{scheme}://{quote(host, safe=':@[]?=&#%')}{slash}{quote(path, safe='/?#:@!$&()*+,;=%')}"
