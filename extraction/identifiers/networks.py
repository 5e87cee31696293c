"""IP addresses, CIDR ranges and AS numbers."""

import re
from collections.abc import Iterator
from ipaddress import ip_network

from .hosts import canonical_ip
from .identifier import Identifier, identify
from .links import read_link
from .passage import Passage

# Each pattern opens with a literal, which the regex engine finds quickly; the rest is read backwards from there.
IPV4_TAIL = re.compile(r"\.(?<=[0-9]\.)[0-9]{1,3}\.[0-9]{1,3}\.[0-9]{1,3}(?![^\W_]|\.[0-9])")
IPV4_HEAD = re.compile(r"[0-9]{1,3}(?![A-Za-z0-9]|\.[0-9])")
IPV6_TAIL = re.compile(r":(?<=[0-9A-Fa-f]{4}:)[0-9A-Fa-f]{0,4}(?::[0-9A-Fa-f]{0,4}){1,6}(?![\w.]\w|\w)")
IPV6_HEAD = re.compile(r"[0-9A-Fa-f]{3}[23Ff](?!\w|:[0-9A-Fa-f]{4})")
PREFIX_LENGTH = re.compile(r"/[0-9]{1,3}(?![\w/]|\.[0-9])")
PAGE_PATH = re.compile(r"(?::[0-9]{2,5})?/[a-z~][\w./~?=&%-]{1,200}(?<![.?])")
AS_NUMBER = re.compile(r"AS(?<![\w.]AS)(?:N[:#]?[ ]?|[ -](?=[0-9]{4}))?([1-9][0-9]{1,9})(?![\w%$]|[.,/][0-9])")
# Capitals make "AS 2000" out of "as low as 2000".
SHOUTED_WORD = re.compile(r"\b[A-Z]{2,} $")
NOT_AUTONOMOUS_SYSTEMS = frozenset({"AS400", "AS9100"})
VERSION_BEFORE = re.compile(
    r"""
    (?: (?<![\w-])
        (?: v | ver | version | build | release | firmware | update[ds]? | patch | kernel | section | пункт\w* | п
          | верси\w+ | вер | билд\w* | сборк\w+ | прошивк\w+ | обновлени\w+ | патч\w* | клиент\w* )
        \W{0,4} (?: (?:to|is|до) [ ] )?
      | [A-Za-z]{3}[/_] ) $
    """,
    re.VERBOSE | re.IGNORECASE,
)
ADDRESS_WORD = re.compile(
    r"\b(?:ip|ips|ipv4|dns|ping|host|server|proxy|айпи|ип|днс|пинг|адрес|сервер|прокси)", re.IGNORECASE
)


def find_networks(passage: Passage) -> Iterator[Identifier]:
    for tail_pattern, head_pattern in ((IPV4_TAIL, IPV4_HEAD), (IPV6_TAIL, IPV6_HEAD)):
        for tail in tail_pattern.finditer(passage.text):
            start, end = passage.run_before(tail.start(), head_pattern, 10), tail.end()
            if tail[0].endswith(":") and not tail[0].endswith("::"):
                end -= 1
            if start < tail.start() and (found := _read_in_context(passage, start, end)):
                yield found
    for match in AS_NUMBER.finditer(passage.text):
        value = f"AS{match[1]}"
        shouted = match[0].startswith("AS ") and SHOUTED_WORD.search(passage.before(match.start(), 12))
        if int(match[1]) < 2**32 and value not in NOT_AUTONOMOUS_SYSTEMS and not shouted:
            yield identify(match.start(), match.end(), "asn", value)


def _read_in_context(passage: Passage, start: int, end: int) -> Identifier | None:
    length = PREFIX_LENGTH.match(passage.text, end)
    if length and (network := read_network(passage.text, start, length.end())):
        return network
    address = read_network(passage.text, start, end)
    if not address or _is_version(passage, address):
        return None
    path = PAGE_PATH.match(passage.text, end)
    return (path and read_link(passage.text, start, path.end())) or address


def _is_version(passage: Passage, address: Identifier) -> bool:
    if ":" in address.value:
        return False
    before = passage.before(address.start, 30)
    if VERSION_BEFORE.search(before):
        return True
    # Program versions have small parts, as in 2.0.1.15, where few addresses do.
    first, second, *_ = map(int, address.value.split("."))
    has_port = re.match(r":[0-9]", passage.after(address.end, 2))
    return first < 30 and first != 10 and second < 10 and not has_port and not ADDRESS_WORD.search(before)


def read_network(text: str, start: int, end: int) -> Identifier | None:
    words = text[start:end]
    if "/" not in words:
        address = canonical_ip(words)
        return identify(start, end, "ip", address) if address else None
    try:
        return identify(start, end, "cidr", str(ip_network(words, strict=False)))
    except ValueError:
        return None
