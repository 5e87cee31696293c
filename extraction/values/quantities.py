"""A small grammar for the quantity and unit in a technical specification."""

import re
from functools import lru_cache

from extraction.text.words import fold
from extraction.values.numbers import NUMBER, read_number

_PER_SECOND = r"\s?[/\\]?\s?(?:s|sec|с|сек)"
# Rates come before sizes, since "gb/s" begins with "gb".
_UNITS = {
    "Tbps": rf"tbps|tbit(?:{_PER_SECOND})?|tb{_PER_SECOND}|тбит(?:{_PER_SECOND})?",
    "Gbps": rf"gbps|gbits?(?:{_PER_SECOND})?|gb{_PER_SECOND}|gigabit|gbe|гбит(?:{_PER_SECOND})?|гб{_PER_SECOND}"
    rf"|гигабит\w*",
    "Mbps": rf"mbps|mbits?(?:{_PER_SECOND})?|mb{_PER_SECOND}|megabit|мбит(?:{_PER_SECOND})?|мб{_PER_SECOND}|мегабит\w*",
    "TB": r"ti?b|тб|terabytes?|терабайт\w*",
    "GB": r"gi?bs?|гб|gigs?|gigabytes?|гигабайт\w*|гиг(?:а|ов)?",
    "MB": r"mi?b|мб|megabytes?|мегабайт\w*",
    "GHz": "ghz|ггц",
    "MHz": "mhz|мгц",
    "cores": r"v?cores?|v?cpus?|ядр[оа]|ядер",
    "threads": r"threads?|поток\w*",
    "IPv4": "ipv4",
    "IPv6": "ipv6",
    "IP": r"ips?|айпи",
    "U": r"u|юнит\w*",
    "W": "w|вт",
}
_QUANTITY = re.compile(
    rf"(?:(?<![\w.,/-])(?P<count>\d{{1,2}})\s?[xх×*]\s?|(?<![\w.,/])(?<!\d-))(?P<number>{NUMBER})(?:\s?[xх×])?[\s-]?(?:"
    + "|".join(f"(?P<{unit}>{spellings})" for unit, spellings in _UNITS.items())
    + r")(?!\w)"
)


@lru_cache(maxsize=50_000)
def read_quantity(words: str) -> dict[str, str | int]:
    """The first quantity. "2 x 480 ГБ SSD" has the quantity 480, the unit GB and the count 2."""
    match = _QUANTITY.search(fold(words))
    number = read_number(match["number"], fractional=match.lastgroup == "GHz") if match else None
    if not match or number is None:
        return {}
    found: dict[str, str | int] = {"quantity": f"{number:f}", "unit": str(match.lastgroup)}
    return found | {"count": int(match["count"])} if match["count"] else found
