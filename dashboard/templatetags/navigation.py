"""The links at the top of a case's pages."""

from typing import NamedTuple

from django import template

register = template.Library()


class Tab(NamedTuple):
    route: str
    name: str
    key: str = ""


_GROUPS = (
    (
        Tab("overview", "Overview"),
        Tab("providers", "Providers", "1"),
        Tab("search", "Posts"),
        Tab("identifiers", "Identifiers", "2"),
        Tab("accounts", "Accounts", "3"),
        Tab("threads", "Threads", "4"),
    ),
    (Tab("links", "Links"), Tab("selectors", "Selectors"), Tab("watchlist", "Watchlist"), Tab("lists", "Lists")),
    (
        Tab("review", "Review", "5"),
        Tab("corrections", "Corrections", "6"),
        Tab("lexicon", "Lexicon", "7"),
        Tab("models", "Models", "8"),
    ),
    (Tab("uploads", "Uploads", "9"), Tab("exports", "Export"), Tab("members", "Members", "0"), Tab("audit", "Audit")),
)


@register.simple_tag
def case_tabs(is_owner: bool) -> list[list[Tab]]:
    return [[tab for tab in group if is_owner or tab.route != "audit"] for group in _GROUPS]
