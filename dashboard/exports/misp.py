"""A case, or one provider, as a MISP event: unpublished, for one organisation only, and feeding no IDS."""

from collections.abc import Iterator
from typing import IO, Any

from dashboard.exports import prose
from dashboard.exports.ids import Ids, last_change
from dashboard.exports.observables import as_uri
from dashboard.exports.plain import dump
from dashboard.exports.records import records_of
from dashboard.exports.relations import about_link, standing_links
from dashboard.models import Case, Identifier, Provider

_NETWORK, _SOCIAL, _MONEY, _OTHER = "Network activity", "Social network", "Financial fraud", "Other"
_TYPES = {
    "jabber": (_SOCIAL, "jabber-id"),
    "email": (_SOCIAL, "email"),
    "phone": (_OTHER, "phone-number"),
    "url": (_NETWORK, "url"),
    "domain": (_NETWORK, "domain"),
    "onion": (_NETWORK, "onion-address"),
    "ip": (_NETWORK, "ip-dst"),
    "cidr": (_NETWORK, "ip-dst"),
    "asn": (_NETWORK, "AS"),
}
# MISP's columns hold 65,535 bytes, and a character takes up to four.
_LONGEST = 16_000


def write_misp(case: Case, only: Provider | None, file: IO[bytes]) -> None:
    ids, changed = Ids(case), last_change(case)
    first = only.lead if only else None
    event = ids.of("event", *([first.source.name, first.name] if first else []))
    timestamp = str(int(changed.timestamp()))
    # MISP refuses a value twice in an event, so one that two providers claim names both in its comment.
    comments: dict[tuple[str, str, str], list[str]] = {}
    for category, kind, value, comment in _findings(case, only):
        comments.setdefault((category, kind, value), []).append(comment)
    attributes = [
        {
            # A comment changes with the evidence, and must still replace its earlier self.
            "uuid": ids.of(event, kind, said[0] if kind == "comment" else value),
            "category": category,
            "type": kind,
            "value": value[:_LONGEST],
            "comment": "\n".join(said)[:_LONGEST],
            "to_ids": False,
            "disable_correlation": kind == "comment" or category == "Attribution",
            "distribution": "5",  # as the event
            "timestamp": timestamp,
        }
        for (category, kind, value), said in comments.items()
    ]
    record: dict[str, Any] = {
        "uuid": event,
        "info": f"Hosting advertised by {only.name} ({case.name})"
        if only
        else f"Hosting advertised on forums: {case.name}",
        "date": f"{case.created_at:%Y-%m-%d}",
        "timestamp": timestamp,
        "published": False,
        "analysis": "0",  # initial
        "threat_level_id": "4",  # undefined
        "distribution": "0",
        "Tag": [{"name": "tlp:amber"}],
        "Attribute": attributes,
    }
    dump({"Event": record}, file)


def _findings(case: Case, only: Provider | None) -> Iterator[tuple[str, str, str, str]]:
    for record in records_of(case, only):
        name, first = record.provider.name, record.lead
        for account in record.accounts:
            yield "Attribution", "text", account.name, f"An account of the provider {name} on {account.source.name}."
        for contact in record.contacts:
            if contact.identifier.valid:
                yield *_typed(contact.identifier), prose.about_contact(contact)
        who = f"{first.name} on {first.source.name}"
        offers = dict.fromkeys(map(prose.in_brief, prose.offer_statements(record)))
        yield _OTHER, "comment", f"{who}. {prose.about_stance(record)}\n\n{prose.CAVEAT}", f"The stance of {who}"
        if offers:
            yield _OTHER, "comment", "\n".join([f"{who} advertises:", *offers]), f"The offers of {who}"
    for link in standing_links(case, only):
        pair = " and ".join(f"{account['name']} on {account['source']}" for account in link["accounts"])
        yield _OTHER, "comment", f"{pair}. {about_link(link)}", f"The link between {pair}"


def _typed(identifier: Identifier) -> tuple[str, str, str]:
    kind, value = identifier.kind, identifier.value
    if kind in _TYPES:
        return *_TYPES[kind], as_uri(value) if kind == "url" else value.removeprefix("AS") if kind == "asn" else value
    if kind == "wallet":
        return _MONEY, "btc" if value.startswith(("1", "3", "bc1")) else "xmr" if value[0] in "48" else "text", value
    return _SOCIAL, "text", f"{kind}:{value}"
