"""The engines of engines.toml."""

import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

_ROLES = ("posts", "details", "threads", "users", "signatures", "private", "settings", "sites")


@dataclass(frozen=True)
class Engine:
    name: str
    # For each role, the names that its table and each of its fields' columns may have.
    roles: dict[str, dict[str, list[str]]]
    markup: str
    # Whether titles and names are stored with HTML entities.
    entities: bool
    guests: frozenset[bytes]
    site_keys: list[str]
    layouts: dict[str, dict[str, str]]

    def stock_columns(self, role: str, width: int) -> list[str]:
        for widths, layout in self.layouts.get(role, {}).items():
            least, _, most = widths.partition("-")
            if int(least) <= width <= int(most or least):
                names = layout.split() + ["-"] * width
                return [f"column {number}" if name == "-" else name for number, name in enumerate(names[:width], 1)]
        return []


@cache
def _entries() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name("engines.toml").read_text(encoding="utf-8"))


@cache
def known_engines() -> list[Engine]:
    named = {entry.get("name"): entry for entry in _entries()["engine"]}
    return [_engine(named[entry["like"]] | entry if "like" in entry else entry) for entry in _entries()["engine"]]


@cache
def unknown_engine() -> Engine:
    return _engine(_entries()["unknown"])


def _engine(entry: dict[str, Any]) -> Engine:
    return Engine(
        entry["name"],
        {role: {field: names.split("|") for field, names in entry[role].items()} for role in _ROLES if role in entry},
        entry.get("markup", ""),
        entry.get("entities", True),
        frozenset(user.encode() for user in ["", "0", *entry.get("guests", [])]),
        entry.get("site", []),
        entry.get("layouts", {}),
    )
