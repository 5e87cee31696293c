"""Accounts and identifiers as a graph that grows from the nodes which a person opens."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import Q, QuerySet
from django.urls import reverse

from dashboard.holdings import GROUNDS
from dashboard.linking.common import common_values
from dashboard.linking.evidence import KIND_NAMES
from dashboard.linking.listing import links_in
from dashboard.linking.spelling import markable
from dashboard.linking.suggestions import show_links
from dashboard.models import Account, Case, Holding, Identifier, Link
from dashboard.wording import kind_name

# Past these a drawing is a hairball.
MOST_OPENED, _MOST_NEIGHBOURS, _MOST_LINKS = 40, 30, 60
ALL_LINKS = "links"
_NODE_ID = re.compile(r"([ai])([0-9]{1,15})")


class Node(NamedTuple):
    id: str
    label: str
    # provider, account or identifier
    type: str
    # An account's forum, or an identifier's kind.
    detail: str
    url: str
    opened: bool


class Edge(NamedTuple):
    source: str
    target: str
    # claims, repeats, strong, weak, impersonation, merged or rejected
    type: str
    label: str
    url: str


class Graph:
    """`opened` holds ids of nodes, and perhaps `ALL_LINKS`. Those of other cases are ignored."""

    def __init__(self, case: Case, opened: Iterable[str]) -> None:
        show_links(case)
        self.opened = list(dict.fromkeys(opened))[:MOST_OPENED] or [ALL_LINKS]
        self.nodes: dict[str, Node] = {}
        self.edges: dict[tuple[str, str], Edge] = {}
        self.is_cut_short = False
        self._common = common_values(case)
        wanted = [match.groups() for name in self.opened if (match := _NODE_ID.fullmatch(name))]
        accounts = case.accounts.filter(pk__in=[pk for kind, pk in wanted if kind == "a"]).select_related("source")
        links = links_in(case)
        if ALL_LINKS in self.opened:
            self._add_links(links.exclude(status=Link.Status.REJECTED))
        for account in accounts:
            self._account(account)
            self._add_holdings(account.holdings.order_by("-claims", "pk"))
        self._add_links(links.filter(Q(first__in=list(accounts)) | Q(second__in=list(accounts))))
        for identifier in case.identifiers.filter(pk__in=[pk for kind, pk in wanted if kind == "i"]):
            self._identifier(identifier)
            self._add_holdings(identifier.holdings.order_by("-claims", "first_seen", "pk"))

    def rows(self) -> list[tuple[Node, Edge, Node]]:
        return [(self.nodes[edge.source], edge, self.nodes[edge.target]) for edge in self.edges.values()]

    def _add_links(self, links: QuerySet[Link]) -> None:
        shown = list(links[: _MOST_LINKS + 1])
        self.is_cut_short |= len(shown) > _MOST_LINKS
        held = set()
        for link in shown[:_MOST_LINKS]:
            ends = self._account(link.first), self._account(link.second)
            self.edges[ends] = Edge(*ends, link.standing, _about(link), link.url)
            for piece in link.evidence:
                held |= set(
                    zip((link.first_id, link.second_id), (one["identifier"] for one in piece["sides"]), strict=True)
                )
        holdings = Holding.objects.filter(account__in={pk for pk, _ in held}, identifier__in={pk for _, pk in held})
        for holding in _with_ends(holdings.order_by("pk")):
            if (holding.account_id, holding.identifier_id) in held:
                self._holding(holding)

    def _add_holdings(self, holdings: QuerySet[Holding]) -> None:
        shown = list(_with_ends(holdings)[: _MOST_NEIGHBOURS + 1])
        self.is_cut_short |= len(shown) > _MOST_NEIGHBOURS
        for holding in shown[:_MOST_NEIGHBOURS]:
            self._holding(holding)

    def _holding(self, holding: Holding) -> None:
        ends = self._account(holding.account), self._identifier(holding.identifier)
        url = f"{self.nodes[ends[1]].url}?account={holding.account_id}"
        self.edges[ends] = Edge(*ends, "claims" if holding.claims else "repeats", GROUNDS[holding.ground], url)

    def _account(self, account: Account) -> str:
        kind = "provider" if account.provider_id else "account"
        url = (
            reverse("profile", args=[account.provider_id]) if account.provider_id else reverse(kind, args=[account.pk])
        )
        return self._node(f"a{account.pk}", account.name, kind, account.source.name, url)

    def _identifier(self, identifier: Identifier) -> str:
        flags = [*["invalid"] * (not identifier.valid), *["common"] * (markable(identifier) in self._common)]
        detail, url = ", ".join([kind_name(identifier.kind), *flags]), reverse("identifier", args=[identifier.pk])
        return self._node(f"i{identifier.pk}", identifier.value, "identifier", detail, url)

    def _node(self, name: str, label: str, kind: str, detail: str, url: str) -> str:
        self.nodes[name] = Node(name, label, kind, detail, url, name in self.opened)
        return name


def _with_ends(holdings: QuerySet[Holding]) -> QuerySet[Holding]:
    return holdings.select_related("account__source", "identifier").defer("posts")


def _about(link: Link) -> str:
    return ", ".join(dict.fromkeys(KIND_NAMES[piece["kind"]].lower() for piece in link.evidence)) or "by a person"
