"""Hosts that anyone may link to, and so say nothing of who is speaking."""

from functools import cache

from extraction.paths import DATA


def is_public_host(host: str) -> bool:
    parts = host.split(".")
    return any(".".join(parts[first:]) in _listed() for first in range(len(parts)))


@cache
def _listed() -> frozenset[str]:
    lines = (DATA / "public_hosts.txt").read_text(encoding="utf-8-sig").splitlines()
    return frozenset(host for line in lines if not line.startswith("#") for host in line.split())
