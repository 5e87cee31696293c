"""Finds records by part of a name or value, for the filter box above a table."""

from django.db.models import Q, QuerySet

from dashboard.bulk import among
from dashboard.models import Account, Case, Identifier
from extraction.identifiers import find_identifiers

MOST_MATCHES = 5000


def containing(query: str, *fields: str) -> Q:
    """SQLite folds the case of Latin letters only, so other words are tried in their usual cases."""
    spellings = {query} if query.isascii() else {query, query.lower(), query.upper(), query.capitalize()}
    return Q(*((f"{field}__icontains", spelling) for field in fields for spelling in spellings), _connector=Q.OR)


def accounts_like(accounts: QuerySet[Account], query: str) -> QuerySet[Account]:
    """The likeliest sellers come first."""
    if query:
        accounts = accounts.filter(containing(query, "name"))
    return accounts.prefetch_related("source").order_by("-seller_score", "pk")


def identifiers_like(case: Case, query: str) -> QuerySet[Identifier]:
    """The first that hold these letters. A pasted contact is found in any of its spellings."""
    spellings = [identifier.value for identifier in find_identifiers(query)]
    matching = case.identifiers.filter(Q(value__icontains=query.lstrip("@").lower()) | Q(value__in=spellings))
    return Identifier.objects.filter(pk__in=among(matching.values_list("pk", flat=True)[:MOST_MATCHES]))
