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
        Tab("overview", "Overview", "1"),
        Tab("providers", "Providers", "2"),
        Tab("search", "Posts", "3"),
        Tab("identifiers", "Identifiers", "4"),
        Tab("accounts", "Accounts", "5"),
        Tab("threads", "Threads", "6"),
    ),
    (
        Tab("links", "Links", "7"),
        Tab("selectors", "Selectors", "8"),
        Tab("watchlist", "Watchlist", "9"),
        Tab("lists", "Lists", "0"),
    ),
    (Tab("review", "Review"), Tab("corrections", "Corrections"), Tab("lexicon", "Lexicon"), Tab("models", "Models")),
    (Tab("uploads", "Uploads"), Tab("exports", "Exports"), Tab("members", "Members"), Tab("audit", "Audit log")),
)


@register.simple_tag
def case_tabs(is_owner: bool) -> list[list[Tab]]:
    return [[tab for tab in group if is_owner or tab.route != "audit"] for group in _GROUPS]
