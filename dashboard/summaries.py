"""A provider's row in the table of providers."""

from datetime import datetime
from typing import Any

from dashboard.claims import Claim, Profile, is_current
from dashboard.lexicon.terms import CaseTerms
from dashboard.models import Holding, Identifier
from extraction.identifiers import host_of
from extraction.values.stance import ALLOWED


def brief(claim: Claim) -> dict[str, Any]:
    return {"key": claim["key"], "value": claim["value"], "details": claim["details"]}


def summarise(
    profile: Profile, claimed: list[Holding], terms: CaseTerms, first_seen: datetime | None, last_seen: datetime | None
) -> dict[str, Any]:
    profile = {label: list(filter(is_current, claims)) for label, claims in profile.items()}
    services = sorted(profile.get("service", []), key=lambda claim: not terms.is_term("service", claim["value"]))
    allowed = [claim for claim in profile.get("content", []) if claim["details"].get("stance") == ALLOWED]
    return {
        "services": [brief(claim) for claim in services],
        "countries": list(
            dict.fromkeys(code for claim in profile.get("location", []) if (code := claim["details"].get("country")))
        ),
        "prices": len(profile.get("price", [])),
        "abuse": [brief(claim) for claim in allowed if claim["value"] in terms.abuse],
        "contacts": _contacts(claimed),
        "first_seen": first_seen and first_seen.isoformat(),
        "last_seen": last_seen and last_seen.isoformat(),
    }


def _contacts(claimed: list[Holding]) -> list[dict[str, Any]]:
    """Personal contacts first, then each site once."""
    contacts: dict[tuple[str, str], int] = {}
    for holding in sorted(
        claimed, key=lambda one: (one.identifier.kind in Identifier.WEB_KINDS, -len(one.posts), one.identifier.value)
    ):
        identifier = holding.identifier
        if identifier.kind in ("url", "domain"):
            contacts.setdefault(("site", host_of(identifier.kind, identifier.value) or identifier.value), identifier.pk)
        elif identifier.kind not in ("ip", "cidr", "asn"):
            contacts.setdefault((identifier.kind, identifier.value), identifier.pk)
    return [{"id": pk, "kind": kind, "value": value} for (kind, value), pk in contacts.items()]
