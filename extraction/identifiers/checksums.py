"""Whether a key or an address agrees with its own checksum."""

import base64
import hashlib
from functools import reduce
from operator import xor

import base58

BECH32_ALPHABET = "qpzry9x8gf2tvdw0s3jn54khce6mua7l"
BECH32_GENERATOR = (0x3B6A57B2, 0x26508E6D, 0x1EA119FA, 0x3D4233DD, 0x2A1462B3)
BECH32, BECH32M = 1, 0x2BC830A3


def _keccak(data: bytes) -> bytes:
    # Imported late because it loads a native library that most texts never need.
    from Crypto.Hash import keccak

    return keccak.new(data=data, digest_bits=256).digest()


def is_base58check(address: str) -> bool:
    try:
        return len(base58.b58decode_check(address)) == 21
    except ValueError:
        return False


def is_bech32(address: str) -> bool:
    """BIP 173 for version 0 addresses, BIP 350 for later ones."""
    prefix, _, data = address.lower().partition("1")
    if not (address.islower() or address.isupper()) or not set(data) <= set(BECH32_ALPHABET):
        return False
    values = [ord(letter) >> 5 for letter in prefix] + [0] + [ord(letter) & 31 for letter in prefix]
    checksum = 1
    for value in values + [BECH32_ALPHABET.index(letter) for letter in data]:
        terms = (term for bit, term in enumerate(BECH32_GENERATOR) if checksum >> (25 + bit) & 1)
        checksum = reduce(xor, terms, (checksum & 0x1FFFFFF) << 5 ^ value)
    return checksum == (BECH32 if data.startswith("q") else BECH32M)


def is_eip55(address: str) -> bool:
    """The checksum lies in the mix of cases, so an address in one case has none to fail."""
    digits = address[2:]
    if digits in (digits.lower(), digits.upper()):
        return True
    digest = _keccak(digits.lower().encode()).hex()
    return all(digit.isdigit() or digit.isupper() == (digest[index] >= "8") for index, digit in enumerate(digits))


def is_monero(address: str) -> bool:
    """Monero writes each eight bytes as eleven base58 digits; the last block holds five bytes."""
    blocks = [address[start : start + 11] for start in range(0, len(address), 11)]
    try:
        data = b"".join(base58.b58decode_int(block).to_bytes(8 if len(block) == 11 else 5) for block in blocks)
    except (ValueError, OverflowError):
        return False
    return _keccak(data[:-4])[:4] == data[-4:]


def is_tox(identity: str) -> bool:
    data = bytes.fromhex(identity)
    return reduce(xor, data[0::2]) == reduce(xor, data[1::2]) == 0


def is_onion(name: str) -> bool:
    """The retired 16-letter names had no checksum."""
    try:
        data = base64.b32decode(name.upper())
    except ValueError:
        return False
    key, checksum, version = data[:32], data[32:34], data[34:]
    if len(name) == 16:
        return True
    return version == b"\x03" and hashlib.sha3_256(b".onion checksum" + key + version).digest()[:2] == checksum
