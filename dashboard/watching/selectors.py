"""Reads a value that somebody is looking for, in whatever spelling."""

import re
import unicodedata
from ipaddress import ip_address, summarize_address_range
from typing import NamedTuple

from dashboard.search.recognising import NAME_KINDS, recognise, widened
from dashboard.watching.paths import TOX_KEY_LENGTH, packed_address, path_of
from extraction.identifiers.hosts import canonical_ip, public_host, without_www
from extraction.text.duplicates import digest

NICKNAME = "nickname"
_PLAIN_HOST = re.compile(r"[a-z0-9.-]+\.[a-z]{2,}")
_RANGE = re.compile(r"([\da-f.:]{7,39}) ?[-–—] ?([\da-f.:]{7,39})", re.IGNORECASE)
_IPV4 = re.compile(r"(\d{1,3})\.(\d{1,3})\.(\d{1,3})\.(\d{1,3}|\*)(?::\d{1,5})?")
_AS_NUMBER = re.compile(r"asn?[ :#-]*0*(\d{1,10})", re.IGNORECASE)
_TOX_KEY = re.compile(rf"[0-9a-f]{{{TOX_KEY_LENGTH}}}", re.IGNORECASE)
_DATE = re.compile(r"(?:19|20)\d\d[-./]\d\d?[-./]\d\d?(?:[ T].*)?|\d\d?[-./]\d\d?[-./](?:19|20)\d\d(?: .*)?")
_NICKNAME_CAPTION = re.compile(r"(?:nick(?:name)?|user(?:name)?|account|ник) ?: ?", re.IGNORECASE)
# Up to three words, and nothing that looks like a mistyped address or a number that a spreadsheet has rounded.
_NICKNAME = re.compile(r"(?=.*[^\W\d_])(?![\d.,]+E\+)@?[^\s@/:]{1,40}(?: [^\s@/:]{1,40}){0,2}", re.IGNORECASE)
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u200c\u200e\u200f\u202a\u202c\u2060\ufeff"))


class Selector(NamedTuple):
    written: str
    # Its likeliest reading. Both are empty for words that were not understood.
    kind: str = ""
    value: str = ""
    # Of all its readings.
    paths: tuple[str, ...] = ()

    @property
    def key(self) -> str:
        """The same for the spellings of one selector."""
        return digest(self.kind, self.value or self.written)

    @property
    def name(self) -> str:
        """An account may be called anything, a domain or a number included."""
        return self.value if self.kind == NICKNAME else name_key(self.written)


def name_key(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split()).removeprefix("@")


def read_selector(written: str, certain: bool = False) -> Selector:
    """With `certain`, only a reading that the spelling itself settles: no bare name or number."""
    text = written if written.isascii() else written.translate(_INVISIBLE)
    text = text.strip().removeprefix("*.").removeprefix(".")
    if (match := _RANGE.fullmatch(text)) and (paths := _range(match)):
        return Selector(written, "cidr", f"{match[1]}-{match[2]}", paths)
    if _DATE.fullmatch(text) or (_IPV4.fullmatch(text) and not _plain(text, certain)):
        return Selector(written)
    name = _NICKNAME_CAPTION.sub("", text, 1) if _NICKNAME_CAPTION.match(text) else text
    readings = _plain(text, certain) or [widened(*reading) for reading in recognise(name)]
    is_name = bool(_NICKNAME.fullmatch(name)) and (not readings or name.removeprefix("@").lower() == readings[0][1])
    is_name = is_name and (not readings or readings[0][0] in NAME_KINDS)
    if certain:
        is_number = bool(re.fullmatch(r"[\d ().–-]+", text)) and not (readings and readings[0][0] == "ip")
        readings = [] if is_number or (is_name and not text.startswith("@")) else readings[:1]
    elif readings and readings[0][0] in NAME_KINDS:  # a post may give the name without saying where it is used
        readings.append(("handle", readings[0][1]))
    paths = tuple(dict.fromkeys(path_of(*reading) for reading in readings))
    if is_name and not certain:
        return Selector(written, NICKNAME, name_key(name), paths)
    return Selector(written, *readings[0], paths) if readings else Selector(written)


def selector_for(kind: str, value: str) -> Selector:
    """Of an identifier that is already canonical."""
    kind, value = widened("email" if kind == "jabber" else kind, value)
    return Selector(value, kind, value, (path_of(kind, value),))


def _plain(text: str, certain: bool) -> list[tuple[str, str]]:
    """The spellings of blocklists, which come by the hundred thousand, and some that posts do not use."""
    if match := _IPV4.fullmatch(text):
        text = ".".join(str(int(part)) if part != "*" else "0/24" for part in match.groups())
    address, slash, length = text.partition("/")
    if packed := packed_address(address):
        address = address if len(packed) == 4 else canonical_ip(address) or address
        if not slash:
            return [("ip", address)]
        if length.isdecimal() and len(length) < 4 and int(length) <= 8 * len(packed):
            return [("cidr", f"{address}/{int(length)}")]
    if match := _AS_NUMBER.fullmatch(text):
        return [("asn", f"AS{match[1]}")]
    if not certain and _TOX_KEY.fullmatch(text):  # on a list, it is more likely a file's hash
        return [("tox", text.upper())]
    # "live.name" may also be a Skype name, which `recognise` tells.
    if _PLAIN_HOST.fullmatch(text) and (certain or text.count(".") > 1) and (host := public_host(text)):
        return [("domain", without_www(host))]
    return []


def _range(match: re.Match[str]) -> tuple[str, ...]:
    try:
        networks = summarize_address_range(ip_address(match[1]), ip_address(match[2]))
        return tuple(path_of("cidr", str(network)) for network in networks)
    except (TypeError, ValueError):
        return ()
