"""Links as the pages, the exports and the API read them."""

from typing import Any

from django.db.models import F, Q, QuerySet

from dashboard.linking.suggestions import show_links
from dashboard.models import Account, Case, Link, Provider

Status = Link.Status
# See `Link.is_implied`.
IMPLIED = Q(status=Status.SUGGESTED, first__provider__isnull=False, second__provider__isnull=False) & Q(
    first__provider=F("second__provider")
)


def links_in(case: Case) -> QuerySet[Link]:
    """The strong come first. One that has neither evidence nor a standing decision is only history."""
    links = case.links.exclude(status=Status.SUGGESTED, evidence=[])
    return links.select_related("first__source", "second__source").order_by("strength", "impersonation", "pk")


def links_of(provider: Provider) -> QuerySet[Link]:
    return links_of_accounts(provider.case, list(provider.accounts.values_list("pk", flat=True)))


def links_of_accounts(case: Case, accounts: list[int]) -> QuerySet[Link]:
    show_links(case)
    return links_in(case).filter(Q(first__in=accounts) | Q(second__in=accounts))


def links_as_records(case: Case) -> list[dict[str, Any]]:
    show_links(case, wait=True)
    return list(map(link_record, links_in(case)))


def link_record(link: Link) -> dict[str, Any]:
    def named(account: Account) -> dict[str, str]:
        return {"source": account.source.name, "name": account.name}

    return {
        "id": link.pk,
        "accounts": [named(link.first), named(link.second)],
        "strength": link.strength,
        "status": str(Status.MERGED) if link.is_implied else link.status,
        "kind": link.kind,
        "impersonation": link.impersonation,
        "evidence": [piece["says"] for piece in link.evidence],
        "note": link.note,
    }
