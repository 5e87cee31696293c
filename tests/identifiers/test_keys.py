import base64
import hashlib

import base58
import pytest
from Crypto.Hash import keccak

from .support import found

KEY = hashlib.sha256(b"example").digest()


def base58_address(version: int) -> str:
    return base58.b58encode_check(bytes([version]) + KEY[:20]).decode()


def monero_address() -> str:
    data = b"\x12" + KEY + KEY
    data += keccak.new(data=data, digest_bits=256).digest()[:4]
    blocks = [data[start : start + 8] for start in range(0, len(data), 8)]
    return "".join(base58.b58encode(block).decode().rjust(11 if len(block) == 8 else 7, "1") for block in blocks)


def mistyped(words: str) -> str:
    return words[:10] + ("3" if words[10] == "2" else "2") + words[11:]


ONION = base64.b32encode(KEY + hashlib.sha3_256(b".onion checksum" + KEY + b"\x03").digest()[:2] + b"\x03").decode()
FINGERPRINT = KEY[:20].hex().upper()
CHECKED = [
    ("wallet", base58_address(0x00)),
    ("wallet", base58_address(0x05)),
    ("wallet", base58_address(0x30)),
    ("wallet", base58_address(0x41)),
    ("wallet", monero_address()),
    # The examples of BIP 173 and BIP 350.
    ("wallet", "bc1qw508d6qejxtdg4y5r3zarvary0c5xw7kv8f3t4"),
    ("wallet", "bc1p0xlxvlhemja6c4dqv22uapctqupfhlxm9h8z3k2e72q4k9hcz7vqzk5jj0"),
    ("tox", "A1B2" * 17 + "0000" + "A1B2"),
    ("onion", f"{ONION.lower()}.onion"),
]


@pytest.mark.parametrize(("kind", "value"), CHECKED)
def test_a_bad_checksum_keeps_its_span_but_is_invalid(kind: str, value: str) -> None:
    assert found(f"use {value}.") == [f"{kind} {value}"]
    assert found(f"use {mistyped(value)}.") == [f"{kind} {mistyped(value)}!"]


def test_ether_addresses_are_checked_by_their_case() -> None:
    example_of_eip_55 = "0x5aAeb6053F3E94C9b9A09f33669435E7Ef1BeAed"
    value = example_of_eip_55.lower()
    assert found(example_of_eip_55) == found(value) == [f"wallet {value}"]
    assert found(example_of_eip_55.replace("aA", "Aa")) == [f"wallet {value}!"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("WMZ Z000011112222", ["wallet Z000011112222"]),
        (f"05{KEY.hex()}", [f"session 05{KEY.hex()}"]),
        (f"PGP: {FINGERPRINT.lower()}", [f"pgp {FINGERPRINT}"]),
        (KEY[:20].hex(" ", 2), [f"pgp {FINGERPRINT}"]),
        (f"http://www.{ONION}.onion/shop", [f"onion {ONION.lower()}.onion"]),
        (f"{FINGERPRINT} {KEY.hex()} 1{KEY.hex()[:31]} 0x{KEY.hex()}", []),
        (KEY.hex(" ", 2), []),
    ],
)
def test_it_tells_keys_from_hashes(text: str, expected: list[str]) -> None:
    assert found(text) == expected
