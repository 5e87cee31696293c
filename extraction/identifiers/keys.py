"""Long machine-made strings: wallets, Tox and Session ids, key fingerprints."""

import re
from collections.abc import Callable, Iterator

from . import checksums
from .identifier import Identifier, identify
from .passage import Passage

LONG_RUN = re.compile(r"[A-Za-z0-9](?<!\w.)(?:[A-Za-z0-9]{15,105}|(?<=[A-Z])[0-9]{12})(?![^\W_])")
HEX = re.compile(r"[0-9A-Fa-f]+")
GROUPED_FINGERPRINT = re.compile(
    r"""
    [0-9A-Fa-f] (?<!\w.) [0-9A-Fa-f]{3}
    (?: (?: [ ]{1,2} [0-9A-Fa-f]{4} ){9} | [0-9A-Fa-f]{4} (?: [ ] [0-9A-Fa-f]{8} ){4} )
    (?! \w | [ ][0-9A-Fa-f]{4}(?:[0-9A-Fa-f]{4})?\b )
    """,
    re.VERBOSE,
)
ENDS_IN_HEX_GROUP = re.compile(r"\b(?:[0-9A-Fa-f]{4}){1,2} +$")
WALLET_WORD = re.compile(
    r"wallet|address|purse|\b(?:btc|ltc|xmr|trx|usdt|wm[zreubx]?)\b|coin|monero|tron|trc|webmoney|"
    r"кошел|адрес|бит[ок]|вебмани|\bвм",
    re.IGNORECASE,
)
HASH_WORD = re.compile(r"(?:sha|md5|hash|commit|txid|checksum|х[еэ]ш)\S{0,6}\W{0,4}$", re.IGNORECASE)
WEBMONEY = re.compile(r"[ZREUBX][0-9]{12}")
# The shape of an address, its check and its canonical spelling.
COINS: list[tuple[re.Pattern[str], Callable[[str], bool], Callable[[str], str]]] = [
    (re.compile(r"(?:bc|ltc)1[a-z0-9]{25,87}", re.IGNORECASE), checksums.is_bech32, str.lower),
    (re.compile(r"0x[0-9A-Fa-f]{40}"), checksums.is_eip55, str.lower),
    (re.compile(r"[48][A-Za-z0-9]{94}(?:[A-Za-z0-9]{11})?"), checksums.is_monero, str),
    (re.compile(r"[13][A-Za-z0-9]{25,34}|[LMT][A-Za-z0-9]{33}"), checksums.is_base58check, str),
]
SELF_EVIDENT_PREFIXES = ("bc1", "ltc1", "0x")
BASE58_ADDRESS = re.compile(r"(?=.*[a-z])(?=.*[A-Z])(?=.+[0-9])[1-9A-HJ-NP-Za-km-z]{33,}")


def find_keys(passage: Passage) -> Iterator[Identifier]:
    for match in LONG_RUN.finditer(passage.text):
        start, end = match.span()
        before = passage.before(start)
        # Base64 data falls apart into runs like these.
        in_data = before.endswith(("+", "/")) or passage.after(end, 1) in ("+", "/", "=")
        if not in_data and not HASH_WORD.search(before) and (key := read_key(passage, start, end)):
            yield key
    for match in GROUPED_FINGERPRINT.finditer(passage.text):
        start, end = match.span()
        digits = match[0].replace(" ", "")
        # A memory dump has the same layout, but runs of zeros that a hash would not.
        in_dump = digits.isdigit() or "00000" in digits or digits.count("0") > 11
        if not in_dump and not ENDS_IN_HEX_GROUP.search(passage.before(start, 12)):
            yield identify(start, end, "pgp", digits.upper())


def read_key(passage: Passage, start: int, end: int, marked: bool = False) -> Identifier | None:
    """`marked` says that somebody has already judged the words to be a contact."""
    words = passage.text[start:end]
    digits = words.removeprefix("0x").upper()
    if HEX.fullmatch(digits):
        channel = passage.channel_of(start, end)
        if len(digits) == 76:
            return identify(start, end, "tox", digits, checksums.is_tox(digits))
        if len(words) == 66 and words.startswith("05"):
            return identify(start, end, "session", words.lower())
        if channel == "tox" and len(digits) >= 64:
            return identify(start, end, "tox", digits, valid=False)
        if channel == "session" and words.startswith("05") and len(words) >= 60:
            return identify(start, end, "session", words.lower(), valid=False)
        if (channel == "pgp" and len(digits) in (16, 40, 64)) or (marked and len(words) == 40):
            return identify(start, end, "pgp", digits)
        if not words.startswith("0x"):
            return None
    return _read_wallet(passage, start, end, marked)


def _read_wallet(passage: Passage, start: int, end: int, marked: bool) -> Identifier | None:
    words = passage.text[start:end]
    if WEBMONEY.fullmatch(words):
        likely = marked or words[0] in "ZR" or WALLET_WORD.search(passage.before(start))
        return identify(start, end, "wallet", words) if likely else None
    for shape, check, spell in COINS:
        if shape.fullmatch(words):
            valid = check(words)
            evident = words.lower().startswith(SELF_EVIDENT_PREFIXES) or BASE58_ADDRESS.fullmatch(words)
            if valid or marked or evident or WALLET_WORD.search(passage.before(start)):
                return identify(start, end, "wallet", spell(words), valid)
    return None
