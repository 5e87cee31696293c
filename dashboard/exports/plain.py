"""A case as JSON."""

import json
from collections.abc import Iterator
from typing import IO, Any

from dashboard.exports.records import Contact, Record, Statement, TracedQuote, records_of
from dashboard.exports.relations import links_among
from dashboard.models import Case, Provider


def write_json(case: Case, only: Provider | None, file: IO[bytes]) -> None:
    dump(_parts(case, only), file)


def dump(document: dict[str, Any], file: IO[bytes]) -> None:
    """Writes a value that is an iterator item by item, each on a line, so that the whole is never in memory."""
    for number, (name, part) in enumerate(document.items()):
        file.write((b",\n" if number else b"{") + _encoded(name) + b": ")
        if isinstance(part, Iterator):
            file.write(b"[")
            for position, item in enumerate(part):
                file.write((b",\n" if position else b"\n") + _encoded(item))
            file.write(b"]")
        else:
            file.write(_encoded(part))
    file.write(b"}\n")


def _encoded(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False).encode()


def _parts(case: Case, only: Provider | None) -> dict[str, Any]:
    return {
        "case": case.name,
        "posts": case.posts.filter(superseded=False).count(),
        "providers": map(_provider, records_of(case, only)),
        "links": iter(links_among(case, only)),
    }


def _provider(record: Record) -> dict[str, Any]:
    attributes: dict[str, list[dict[str, Any]]] = {}
    for statement in record.statements:
        attributes.setdefault(statement.label, []).append(_attribute(statement))
    identifiers: dict[int, dict[str, Any]] = {}
    for contact in record.contacts:  # merged accounts may claim the same one
        entry = identifiers.setdefault(contact.identifier.pk, _identifier(contact))
        entry["posts"] = list(dict.fromkeys(entry["posts"] + contact.posts))
    return {
        "name": record.provider.name,
        "score": max(account.seller_score for account in record.accounts),
        "accounts": [{"source": account.source.name, "name": account.name} for account in record.accounts],
        "attributes": attributes,
        "identifiers": list(identifiers.values()),
        "bulletproof": {
            "level": record.indicator.level,
            "signs": [
                {"ground": sign.ground, "value": sign.claim["value"], **_evidence(record.quote_of(sign.claim))}
                for sign in record.indicator.signs + record.indicator.counter_signs
            ],
        },
        "status": record.standing.status,
        "tags": record.standing.tags,
        "notes": [
            {
                "text": note.text,
                "account": note.account.name,
                "by": note.made_by.username,
                "at": note.made_at.isoformat(),
            }
            for note in record.notes
        ],
    }


def _attribute(statement: Statement) -> dict[str, Any]:
    claim = statement.claim
    return {
        "value": claim["value"],
        **claim["details"],
        "originals": claim["originals"],
        "confirmed": claim["confirmed"],
        "current": statement.current,
        "posts": statement.posts,
        "evidence": _evidence(statement.quote),
    }


def _identifier(contact: Contact) -> dict[str, Any]:
    held = contact.identifier
    return {
        "kind": held.kind,
        "value": held.value,
        **({} if held.valid else {"valid": False}),
        "current": contact.current,
        "posts": contact.posts,
        "evidence": _evidence(contact.quote),
    }


def _evidence(quote: TracedQuote | None) -> dict[str, Any]:
    return {"quote": quote.text, "post": quote.post.citation, "file": quote.origin._asdict()} if quote else {}
