"""Providers compared: what each offers now, and what they have in common."""

from collections import Counter
from typing import NamedTuple

from dashboard.claims import Claim, earlier_identifiers, is_current
from dashboard.models import Holding, Identifier, Provider
from dashboard.search.rates import Rates
from dashboard.wording import in_english, kind_name
from extraction.values.stance import ALLOWED, FORBIDDEN

MOST_COMPARED = 8
_MOST_IN_A_CELL = 12
_ROWS = (
    ("Services", "service", None),
    ("Locations", "location", None),
    ("Prices", "price", None),
    ("Allowed uses", "content", ALLOWED),
    ("Forbidden uses", "content", FORBIDDEN),
    ("Payment methods", "payment_method", None),
    ("Terms", "service_detail", None),
    ("Support", "support", None),
)


class Item(NamedTuple):
    text: str
    # One of the two says where its evidence is.
    claim: Claim | None = None
    holding: Holding | None = None
    shared: bool = False


class Cell(NamedTuple):
    provider: Provider
    items: list[Item]
    unshown: int


def compare(providers: list[Provider], rates: Rates) -> list[tuple[str, list[Cell]]]:
    rows = {heading: [_stated(one, label, stance, rates) for one in providers] for heading, label, stance in _ROWS}
    claimed = Holding.objects.filter(account__provider__in=providers, claims=True).select_related(
        "identifier", "account"
    )
    holdings = list(claimed.order_by("identifier__kind", "identifier__value"))
    for heading, on_the_web in (("Contacts", False), ("Sites and addresses", True)):
        of_the_kind = [one for one in holdings if (one.identifier.kind in Identifier.WEB_KINDS) == on_the_web]
        rows[heading] = [_held(provider, of_the_kind) for provider in providers]
    return [(heading, _cells(providers, columns)) for heading, columns in rows.items() if any(columns)]


def _stated(provider: Provider, label: str, stance: str | None, rates: Rates) -> list[Item]:
    claims = [
        one for one in provider.profile.get(label, []) if is_current(one) and one["details"].get("stance") == stance
    ]
    if label == "price":
        claims.sort(key=lambda claim: _cheapest_first(claim, rates))
    return [Item(in_english(label, claim["value"], claim["details"]), claim) for claim in claims]


def _cheapest_first(claim: Claim, rates: Rates) -> tuple[bool, float]:
    details = claim["details"]
    price = rates.monthly(claim["value"], details.get("currency", ""), details.get("period", ""), claim["last_seen"])
    return price is None or "add_on" in details, price.amount if price else 0


def _held(provider: Provider, holdings: list[Holding]) -> list[Item]:
    dropped = earlier_identifiers(provider.summary)
    return [
        Item(f"{kind_name(holding.identifier.kind)} {holding.identifier.value}", holding=holding)
        for holding in holdings
        if holding.account.provider_id == provider.pk and holding.identifier_id not in dropped
    ]


def _cells(providers: list[Provider], columns: list[list[Item]]) -> list[Cell]:
    """What several have comes first, so that it is never among the values that a cell has no room for."""
    distinct = [{item.text: item for item in column} for column in columns]
    holders = Counter(text for column in distinct for text in column)
    cells = []
    for provider, column in zip(providers, distinct, strict=True):
        items = [item._replace(shared=holders[text] > 1) for text, item in column.items()]
        items.sort(key=lambda item: not item.shared)
        cells.append(Cell(provider, items[:_MOST_IN_A_CELL], len(items[_MOST_IN_A_CELL:])))
    return cells
