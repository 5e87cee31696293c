"""The list of providers, and what people note on one."""

from datetime import datetime
from typing import Any

from django.http import HttpRequest
from ninja import Query, Router
from pydantic import BaseModel, Field

from dashboard import notes
from dashboard.api.filters import FacetCount, described, facet_counts, strict_filters
from dashboard.api.paging import Page, Paging
from dashboard.api.shapes import In, Named, Out, StrictNumber, Text, at
from dashboard.models import Case, Provider, Status
from dashboard.profiles import show_corrections
from dashboard.search.filters import PROVIDERS
from dashboard.search.providers import COLUMNS, USUAL_ORDER, ProviderSearch
from dashboard.views.common import find, signed_in
from extraction.errors import InputError

router = Router(tags=["Providers"])
_ORDERS = [sign + column for column in COLUMNS for sign in ("", "-")]


class Order(BaseModel):
    sort: str = Field(USUAL_ORDER, description="A minus reverses it.", json_schema_extra={"enum": [*_ORDERS]})


class Standing(Out):
    status: Status.Value
    tags: list[str]


class Value(Out):
    key: str = Field(description="That of the claim in the profile.")
    value: str
    details: dict[str, Any]


class ContactBrief(Out):
    id: int
    kind: str
    value: str


class MonthlyPrice(Out):
    amount: float
    currency: str
    converted: bool


class ProviderRow(Standing, Named):
    services: list[Value] = at("summary.services")
    countries: list[str] = at("summary.countries")
    abuse: list[Value] = at("summary.abuse", description="The kinds of abuse that it allows.")
    contacts: list[ContactBrief] = at("summary.contacts")
    first_seen: datetime | None = at("summary.first_seen")
    last_seen: datetime | None = at("summary.last_seen")
    lowest_price: MonthlyPrice | None = Field(description="Within the price limits.")


class ProviderResult(Page[ProviderRow]):
    total: int
    facets: dict[str, list[FacetCount]]


class ProviderNote(Out):
    id: int
    account_id: int
    text: str
    made_by: str = at("made_by.username")
    made_at: datetime


class NewNote(In):
    text: Text
    account_id: StrictNumber | None = Field(None, description="Which account keeps it, should a merge be undone.")


class TagChange(In):
    add: list[Text] = Field([], max_length=100)
    remove: list[Text] = Field([], max_length=100)


class NewStatus(In):
    status: Status.Value


@router.get("cases/{int:pk}/providers/", response=ProviderResult, openapi_extra=described(PROVIDERS))
def list_providers(
    request: HttpRequest,
    pk: int,
    paging: Query[Paging],
    order: Query[Order],
) -> ProviderResult:
    """Takes the parameters of the providers page."""
    case = find(request, Case, pk)
    if order.sort not in _ORDERS:
        raise InputError(f"Sort by one of {', '.join(COLUMNS)}, with a minus before it for descending order.")
    show_corrections(case)
    search = ProviderSearch(case, strict_filters(request, case, PROVIDERS))
    ranked, tally = search.listed(order.sort)
    ids, following = paging.part(request, ranked)
    providers, filters = Provider.objects.defer("profile").in_bulk(ids), search.filters
    prices = {
        provider: filters.rates.convert(price.amount, price.currency, price.day, filters.currency)
        for provider, price in search.lowest_prices(ids).items()
    }
    items = [
        ProviderRow.of(providers[one], lowest_price=prices.get(one), **vars(search.standings[one]))
        for one in ids
        if one in providers
    ]
    return ProviderResult(items=items, next=following, total=len(ranked), facets=facet_counts(tally))


@router.post("providers/{int:pk}/notes/", response={201: ProviderNote})
def add_note(request: HttpRequest, pk: int, body: NewNote) -> ProviderNote:
    """Notes cannot be changed or removed. The profile lists them."""
    accounts = find(request, Provider, pk).accounts.order_by("pk")
    if not (account := (accounts if body.account_id is None else accounts.filter(pk=body.account_id)).first()):
        raise InputError("That account is not part of this provider.")
    return ProviderNote.of(notes.add_note(account, signed_in(request), body.text))


@router.post("providers/{int:pk}/tags/", response=Standing)
def change_tags(request: HttpRequest, pk: int, body: TagChange) -> Standing:
    """Tags are kept in lower case, and a comma parts two."""
    provider = find(request, Provider, pk, "case")
    if body.add:
        notes.add_tags(provider, signed_in(request), ",".join(body.add))
    for name in body.remove:
        notes.remove_tag(provider, signed_in(request), name.lower())
    return Standing.of(notes.standings(provider.case, provider)[pk])


@router.post("providers/{int:pk}/status/", response=Standing)
def set_status(request: HttpRequest, pk: int, body: NewStatus) -> Standing:
    provider = find(request, Provider, pk, "case")
    notes.set_status(provider, signed_in(request), body.status.value)
    return Standing.of(notes.standings(provider.case, provider)[pk])
