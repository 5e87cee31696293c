"""Monthly prices as rows, so that the database compares them."""

from collections.abc import Mapping
from typing import Any

from django.db import models
from django.db.models import F, Q, Value, When

from dashboard.models import Case, PostPrice, ProviderPrice
from dashboard.models.searching import LONGEST_CURRENCY
from dashboard.search.rates import DOLLAR, Rates, ordinal
from dashboard.search.rates import When as Moment
from extraction.values.money import by_the_month

# The key in a provider's price for a domain or a certificate, where it also sells more than those.
SIDELINE = "sideline"


def price_fields(rates: Rates, value: str, details: Mapping[str, Any], on: Moment) -> dict[str, Any] | None:
    """None for an add-on, a free trial, or a price without a currency or a period."""
    amount, currency = by_the_month(value, details.get("period", "")), details.get("currency", "")
    if not amount or details.get("add_on") or not 0 < len(currency) <= LONGEST_CURRENCY:
        return None
    dollars = rates.convert(amount, currency, ordinal(on))
    return {"amount": amount, "currency": currency, "day": ordinal(on), "dollars": dollars and dollars.amount}


def within(rates: Rates, least: float | None, most: float | None, currency: str) -> Q:
    """A limit is converted at each price's own date, so a price in the same currency is compared as written."""
    limits = {"dollars__gte": least, "dollars__lte": most}
    return Q(
        *((lookup, in_dollars(rates, Value(limit), currency)) for lookup, limit in limits.items() if limit is not None),
        dollars__isnull=False,
    )


def in_dollars(rates: Rates, amount: Value | F, currency: str) -> Any:
    if currency == DOLLAR:
        return amount
    steps = zip(rates.last_days(currency), rates.table[currency], strict=True)
    return amount * models.Case(*(When(day__lte=last, then=Value(rate.dollars)) for last, rate in steps))


def reprice(case: Case, currency: str) -> None:
    rates = Rates(case)
    dollars = in_dollars(rates, F("amount"), currency) if currency in rates.table else None
    for model in (PostPrice, ProviderPrice):
        model.objects.filter(case=case, currency=currency).update(dollars=dollars)
