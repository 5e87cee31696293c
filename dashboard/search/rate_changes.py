"""A case's own exchange rates."""

from datetime import date

from django.contrib.auth.models import User
from django.db import transaction

from dashboard import audit
from dashboard.models import Case, Rate
from dashboard.models.searching import LONGEST_CURRENCY
from dashboard.search.prices import reprice
from dashboard.search.rates import DOLLAR
from extraction.errors import InputError

_MOST_OF_A_CURRENCY = 500


@transaction.atomic
def set_rate(case: Case, user: User, currency: str, day: str, figure: str, per_dollar: bool) -> None:
    currency = currency.strip().upper()
    if not (currency.isascii() and currency.isalnum() and len(currency) <= LONGEST_CURRENCY) or currency == DOLLAR:
        raise InputError("Name a currency other than USD by its code, such as RUB or BTC.")
    try:
        dated, number = date.fromisoformat(day.strip()), float(figure)
    except ValueError:
        raise InputError("Give the day as 2020-03-31, and the rate as a number such as 73.5.") from None
    if not 1e-12 < number < 1e12:
        raise InputError("A rate is above zero and under a trillion.")
    case.lock()
    if case.rates.filter(currency=currency).exclude(day=dated).count() >= _MOST_OF_A_CURRENCY:
        raise InputError(f"A case holds up to {_MOST_OF_A_CURRENCY} rates for a currency.")
    dollars = 1 / number if per_dollar else number
    Rate.objects.update_or_create(case=case, currency=currency, day=dated, defaults={"dollars": dollars})
    reprice(case, currency)
    audit.record(case, user, "set-rate", currency=currency, day=str(dated), dollars=dollars)


@transaction.atomic
def remove_rate(rate: Rate, user: User) -> None:
    rate.case.lock()
    rate.delete()
    reprice(rate.case, rate.currency)
    audit.record(rate.case, user, "remove-rate", currency=rate.currency, day=str(rate.day))
