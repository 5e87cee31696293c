"""Exact duplicates share a digest, and so are tagged once."""

import hashlib


def digest(*parts: str) -> str:
    return hashlib.blake2b("\0".join(parts).encode(), digest_size=16).hexdigest()


def body_digest(raw: str) -> str:
    """Line endings change with the program that saved the file, which is no edit."""
    return digest(raw.replace("\r\n", "\n").strip())
