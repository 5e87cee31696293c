"""A case as a STIX 2.1 bundle.

A provider is an identity. Only one that advertises as bulletproof is also a threat actor, and nothing is an indicator:
a seller's contact is no sign of an attack.
"""

from collections.abc import Iterator
from datetime import UTC, datetime
from typing import IO, Any

from dashboard.bulletproof import BULLETPROOF
from dashboard.exports import prose
from dashboard.exports.ids import Ids, last_change
from dashboard.exports.observables import observable, observable_of
from dashboard.exports.plain import dump
from dashboard.exports.records import Record, records_of
from dashboard.exports.relations import about_link, standing_links
from dashboard.models import Case, Provider
from extraction.lexicon import country_name

Object = dict[str, Any]
# As the standard defines it.
_AMBER: Object = {
    "type": "marking-definition",
    "spec_version": "2.1",
    "id": "marking-definition--f88d31f6-486f-44da-b317-01333bde0b82",
    "created": "2017-01-20T00:00:00.000Z",
    "definition_type": "tlp",
    "name": "TLP:AMBER",
    "definition": {"tlp": "amber"},
}
# The standard's Low, Medium and High.
_LOW, _MEDIUM, _HIGH = 15, 50, 85


def write_stix(case: Case, only: Provider | None, file: IO[bytes]) -> None:
    bundle = _Bundle(case, only)
    dump(
        {"type": "bundle", "id": f"bundle--{bundle.ids.of('bundle', bundle.scope)}", "objects": bundle.objects()}, file
    )


class _Bundle:
    def __init__(self, case: Case, only: Provider | None) -> None:
        self.case, self.only, self.ids = case, only, Ids(case)
        self.scope = f"{case.name}: {only.name}" if only else case.name
        self.common: Object = {
            "created": _timestamp(case.created_at),
            "modified": _timestamp(last_change(case)),
            "created_by_ref": f"identity--{self.ids.of('identity')}",
            "object_marking_refs": [_AMBER["id"]],
        }

    def objects(self) -> Iterator[Object]:
        yield _AMBER
        yield self._object("identity", name="Hostscope", identity_class="system")
        written: dict[str, None] = {}
        for one in self._findings():
            if one["id"] not in written:
                written[one["id"]] = None
                yield one
        if written:
            about = {"name": self.scope, "description": prose.CAVEAT, "context": "unspecified"}
            yield self._object("grouping", self.scope if self.only else "", object_refs=list(written), **about)

    def _findings(self) -> Iterator[Object]:
        for record in records_of(self.case, self.only):
            yield from self._provider(record)
        for link in standing_links(self.case, self.only):
            one, other = (self._account(account["source"], account["name"]) for account in link["accounts"])
            confidence = _HIGH if link["status"] != "suggested" else _MEDIUM if link["strength"] == "strong" else _LOW
            yield from (one, other, self._relation(one, "related-to", other, about_link(link), confidence))

    def _provider(self, record: Record) -> Iterator[Object]:
        name, first = record.provider.name, record.lead
        key = (first.source.name, first.name)
        forums = ", ".join(dict.fromkeys(account.source.name for account in record.accounts))
        about = f"The alias of a seller of hosting on {forums}. Who is behind it is not known."
        seller = self._object("identity", *key, name=name, identity_class="unknown", description=about)
        seen = {
            end: _timestamp(day) for end in ("first_seen", "last_seen") if (day := record.provider.summary.get(end))
        }
        hosting = self._object(
            "infrastructure", *key, name=f"Hosting advertised by {name}", description=prose.CAVEAT, **seen
        )
        yield from (seller, hosting, self._relation(seller, "related-to", hosting, "Advertises it.", _MEDIUM))
        statements = prose.offer_statements(record)
        content = "\n\n".join([prose.CAVEAT, prose.about_stance(record), *map(prose.about_statement, statements)])
        refs = [seller["id"], hosting["id"]]
        yield self._object("note", *key, abstract=f"What {name} advertises", content=content, object_refs=refs)
        if record.indicator.level == BULLETPROOF:
            about = f"{prose.CAVEAT}\n\n{prose.about_stance(record)}"
            roles = ["infrastructure-operator"]
            actor = self._object(
                "threat-actor", *key, name=name, description=about, roles=roles, confidence=_MEDIUM, **seen
            )
            yield from (actor, self._relation(actor, "attributed-to", seller, "The same alias.", _HIGH))
        for account in record.accounts:
            held = self._account(account.source.name, account.name)
            yield from (held, self._relation(seller, "related-to", held, "Posts under this account.", _HIGH))
        for contact in record.contacts:
            if contact.identifier.valid:
                held, confidence = observable_of(contact.identifier), _HIGH if contact.confirmed else _MEDIUM
                yield from (held, self._relation(seller, "related-to", held, prose.about_contact(contact), confidence))
        for statement in statements:
            if (
                statement.label == "location"
                and statement.current
                and (code := statement.claim["details"].get("country"))
            ):
                place = self._object("location", code, name=country_name(code), country=code)
                confidence = _HIGH if statement.claim["confirmed"] else _MEDIUM
                yield from (
                    place,
                    self._relation(hosting, "located-at", place, prose.about_statement(statement), confidence),
                )

    def _account(self, source: str, name: str) -> Object:
        """A forum's name is whatever its uploader typed, so it cannot tell accounts of different cases apart."""
        return observable(
            "user-account",
            account_type="forum",
            user_id=self.ids.of("account", source, name),
            account_login=name,
            display_name=f"{name} on {source}",
        )

    def _relation(self, source: Object, kind: str, target: Object, description: str, confidence: int) -> Object:
        ends = {"source_ref": source["id"], "relationship_type": kind, "target_ref": target["id"]}
        return self._object("relationship", *ends.values(), description=description, confidence=confidence, **ends)

    def _object(self, kind: str, /, *key: str, **properties: object) -> Object:
        return {
            "type": kind,
            "spec_version": "2.1",
            "id": f"{kind}--{self.ids.of(kind, *key)}",
            **self.common,
            **properties,
        }


def _timestamp(when: datetime | str) -> str:
    when = datetime.fromisoformat(when) if isinstance(when, str) else when
    return when.astimezone(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")
