"""Who did what: one chain for each case, and one for the installation.

They are files rather than tables, since every page view adds a line and must not wait for SQLite's one writer.
"""

import json
from collections.abc import Iterator
from contextvars import ContextVar
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

from django.conf import settings
from django.contrib.auth.models import User
from django.db import transaction
from django.utils import timezone

from dashboard import chain
from dashboard.models import Case

VIEW, SEARCH, EXPORT, REFUSAL, SIGN_IN = "view", "search", "export", "refusal", "sign-in"
# The cases for which the present request has made an entry of its own, and so needs no general one.
recorded_in: ContextVar[set[int | None]] = ContextVar("recorded_in")


class Event(NamedTuple):
    number: int
    at: datetime
    user: str
    action: str
    details: dict[str, Any]
    hash: str


def logs_folder() -> Path:
    return Path(settings.HOSTSCOPE_HOME, "audit")


def log_of(case_id: int | None) -> Path:
    return logs_folder() / (f"case-{case_id}.jsonl" if case_id else "installation.jsonl")


def record(case: Case | None, user: User | None, action: str, **details: object) -> None:
    """Without a user it was Hostscope or its operator. What a transaction takes back is not recorded."""
    case_id = case.pk if case else None
    recorded_in.get(set()).add(case_id)
    transaction.on_commit(lambda: write(case_id, user.username if user else "", action, details))


def write(case_id: int | None, user: str, action: str, details: dict[str, Any]) -> None:
    chain.append(log_of(case_id), {"at": timezone.now().isoformat(), "user": user, "action": action}, details)


def events(case_id: int | None, user: str = "", action: str = "") -> Iterator[Event]:
    """The newest first."""
    wanted = {name: value for name, value in {"user": user, "action": action}.items() if value}
    signs = [json.dumps(value).encode() for value in wanted.values()]
    for stored in chain.newest_first(log_of(case_id)):
        line = all(sign in stored for sign in signs) and chain.parsed(stored)
        if line and wanted.items() <= (entry := line["entry"]).items():
            details = {name: value for name, value in line.get("details", {}).items() if name != "salt"}
            at = datetime.fromisoformat(entry["at"])
            yield Event(entry["number"], at, entry["user"], entry["action"], details, line["hash"])
