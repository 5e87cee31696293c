"""In a chat, anyone can take a seller's name. Whoever had it in an earlier upload keeps it."""

from django.db.models import OuterRef, Subquery

from dashboard.bulk import among
from dashboard.models import Account, Post
from dashboard.readers.records import PostRecord
from dashboard.readers.telegram.chat import SENDER_ID, as_namesake


def tell_namesakes_apart(source: int, rows: list[tuple[PostRecord, Post]]) -> list[tuple[PostRecord, Post]]:
    senders = [dict(record.facts).get(SENDER_ID, "") if record.facts else "" for record, _ in rows]
    if not any(senders):
        return rows
    names = [record.author.removesuffix(as_namesake("", one)) for (record, _), one in zip(rows, senders, strict=True)]
    holders, told = _holders(source, set(names)), []
    for (record, post), name, sender in zip(rows, names, senders, strict=True):
        if sender and (holder := holders.get(name)):
            record = record._replace(author=name if holder == sender else as_namesake(name, sender))
        told.append((record, post))
    return told


def _holders(source: int, names: set[str]) -> dict[str, str | None]:
    identified = Post.objects.filter(account=OuterRef("pk"), facts__0__0=SENDER_ID).values("facts")[:1]
    accounts = Account.objects.filter(source=source, name__in=among(names)).values_list("name", Subquery(identified))
    return {name: dict(facts).get(SENDER_ID) for name, facts in accounts if facts}
