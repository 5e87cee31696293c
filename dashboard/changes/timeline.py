"""A provider's posts in order, with runs of bumps folded."""

from collections.abc import Iterable
from datetime import datetime
from itertools import groupby
from typing import NamedTuple

from dashboard.changes.records import BACK, DROPPED, REPLACED, Change, Entry
from dashboard.models import Chronicle, Provider


class Row(NamedTuple):
    """A post, or the first of a run of bumps."""

    post: int
    date: datetime | None
    bumps: int = 0
    last_date: datetime | None = None


def entries_of(provider: Provider | int) -> dict[int, Entry]:
    """By post, for the posts that changed something, are a new version of an advert, or are bumps."""
    stored = Chronicle.objects.filter(provider=provider).values_list("entries", flat=True).first() or {}
    return {int(post): entry for post, entry in stored.items()}


def is_change(entry: Entry) -> bool:
    return bool(entry) and "bump" not in entry


def folded(rows: Iterable[Row], entries: dict[int, Entry]) -> list[Row]:
    shown = []
    for are_bumps, group in groupby(rows, key=lambda row: "bump" in entries.get(row.post, ())):
        run = list(group)
        shown += [run[0]._replace(bumps=len(run), last_date=run[-1].date)] if are_bumps else run
    return shown


def describe(change: Change) -> str:
    how, subject, value = change["how"], change["subject"], change["value"]
    if how == REPLACED:
        return f"Changed {subject}: {change['before']} → {value}"
    remark = " (still stated elsewhere)" if how == DROPPED and change.get("elsewhere") else ""
    return f"{'Restored' if how == BACK else how.capitalize()} {subject}: {value}{remark}"
