"""Hosts that anyone may link to, and so say nothing of who is speaking."""

from functools import cache

from extraction.paths import DATA


def is_public_host(host: str) -> bool:
    return _is_listed(host, "public_hosts.txt")


def is_public_server(host: str) -> bool:
    """Whether anyone may have a mail or Jabber address there."""
    return _is_listed(host, "public_servers.txt") or is_public_host(host)


def _is_listed(host: str, file: str) -> bool:
    parts = host.split(".")
    return any(".".join(parts[first:]) in _listed(file) for first in range(len(parts)))


@cache
def _listed(file: str) -> frozenset[str]:
    lines = (DATA / file).read_text(encoding="utf-8-sig").splitlines()
    return frozenset(host for line in lines if not line.startswith("#") for host in line.split())
