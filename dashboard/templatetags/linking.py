"""The panel of links on a provider's and an account's page."""

from typing import Any

from django import template

from dashboard.linking.listing import links_of_accounts
from dashboard.models import Account, Provider

register = template.Library()
_MOST_SHOWN = 20


@register.inclusion_tag("parts/links.html", takes_context=True)
def link_panel(context: template.Context, provider: Provider) -> dict[str, Any]:
    return _panel(context, context.get("accounts") or list(provider.accounts.order_by("pk")))


@register.inclusion_tag("parts/links.html", takes_context=True)
def account_link_panel(context: template.Context, account: Account) -> dict[str, Any]:
    return _panel(context, [account])


def _panel(context: template.Context, accounts: list[Account]) -> dict[str, Any]:
    links = list(links_of_accounts(context["case"], [account.pk for account in accounts])[: _MOST_SHOWN + 1])
    return {
        "case": context["case"],
        "can_edit": context.get("can_edit"),
        "accounts": accounts,
        "links": links[:_MOST_SHOWN],
        "has_more": len(links) > _MOST_SHOWN,
    }
