"""A case as JSON."""

from collections import defaultdict
from typing import Any

from dashboard.claims import Claim
from dashboard.models import Case, Holding, Post, Provider
from dashboard.profiles import show_corrections


def export_case(case: Case) -> dict[str, Any]:
    show_corrections(case)
    providers = case.providers.prefetch_related("accounts__source").order_by("name", "pk")
    posts = Post.objects.filter(account__provider__case=case).only("external_id")
    citations = {post.pk: post.citation for post in posts}
    claimed: defaultdict[int | None, list[Holding]] = defaultdict(list)
    holdings = Holding.objects.filter(account__provider__case=case, claims=True).select_related("identifier", "account")
    for holding in holdings.order_by("identifier__kind", "identifier__value"):
        claimed[holding.account.provider_id].append(holding)
    return {
        "case": case.name,
        "posts": case.posts.filter(superseded=False).count(),
        "providers": [_provider(provider, claimed[provider.pk], citations) for provider in providers],
        "links": [],
    }


def _provider(provider: Provider, claimed: list[Holding], citations: dict[int, str]) -> dict[str, Any]:
    def cite(posts: list[int]) -> list[str]:
        return list(dict.fromkeys(citations[post] for post in posts))

    def attribute(claim: Claim) -> dict[str, Any]:
        return {
            "value": claim["value"],
            **claim["details"],
            "originals": claim["originals"],
            "confirmed": claim["confirmed"],
            "posts": cite(claim["posts"]),
        }

    def identifier(holding: Holding) -> dict[str, Any]:
        held = holding.identifier
        return {
            "kind": held.kind,
            "value": held.value,
            **({} if held.valid else {"valid": False}),
            "posts": cite(holding.posts),
        }

    accounts = provider.accounts.all()
    return {
        "name": provider.name,
        "score": max(account.seller_score for account in accounts),
        "accounts": [{"source": account.source.name, "name": account.name} for account in accounts],
        "attributes": {label: list(map(attribute, claims)) for label, claims in sorted(provider.profile.items())},
        "identifiers": list(map(identifier, claimed)),
    }
