"""Links between accounts, as the exports tell them."""

from datetime import datetime
from typing import Any

from django.db.models import Max

from dashboard.linking.listing import link_record, links_as_records, links_of
from dashboard.models import Case, Decision, Link, Provider


def links_among(case: Case, only: Provider | None) -> list[dict[str, Any]]:
    return list(map(link_record, links_of(only))) if only else links_as_records(case)


def standing_links(case: Case, only: Provider | None) -> list[dict[str, Any]]:
    """Another platform would draw a rejected link, or an impostor's, like any other."""
    return [
        link
        for link in links_among(case, only)
        if link["status"] == Link.Status.MERGED
        or (link["status"] == Link.Status.SUGGESTED and not link["impersonation"])
    ]


def about_link(link: dict[str, Any]) -> str:
    verdict = f"A {link['strength']} suggestion that one seller is behind both. No person has confirmed it."
    if link["status"] == Link.Status.MERGED:
        verdict = "A person has decided that one seller is behind both."
    return " ".join([verdict, *(piece.rstrip(".") + "." for piece in link["evidence"])])


def last_decision(case: Case) -> datetime | None:
    last: datetime | None = Decision.objects.filter(link__case=case).aggregate(last=Max("made_at"))["last"]
    return last
