"""Which accounts people have merged, and the provider that each such group shares."""

from collections.abc import Iterable

from dashboard.bulk import among, update_rows
from dashboard.models import Account, Case, Link, Provider
from dashboard.rows import rows_of
from extraction.sellers.accounts import LEAST_PROVIDER_SCORE

_COLUMNS = ("name", "provider_id", "own_provider_id", "seller_score", "ruled_provider")


def sells(account: Account) -> bool:
    """By its own posts or a person's ruling, whomever it is merged with."""
    return account.seller_score >= LEAST_PROVIDER_SCORE if account.ruled_provider is None else account.ruled_provider


def merged_groups(case: Case, ids: Iterable[int]) -> list[frozenset[int]]:
    """The groups that hold these accounts. They follow from the standing merges alone, so any one can be undone."""
    groups: dict[int, frozenset[int]] = {}
    for pair in case.links.filter(status=Link.Status.MERGED).values_list("first", "second"):
        joined = frozenset(pair).union(*(groups.get(pk, ()) for pk in pair))
        groups |= dict.fromkeys(joined, joined)
    return list(dict.fromkeys(groups.get(pk, frozenset([pk])) for pk in ids))


def assign_providers(case: Case, ids: list[int]) -> list[int]:
    """Returns the accounts and those merged with them, whose profiles are now owed. Call it with the case locked."""
    groups = merged_groups(case, ids)
    found = Account.objects.filter(pk__in=among(pk for group in groups for pk in group))
    accounts = {one.pk: one for one in rows_of(found, *_COLUMNS)}
    before = {pk: account.provider_id for pk, account in accounts.items()}
    for group in groups:
        members = [accounts[pk] for pk in sorted(group)]
        sellers = list(filter(sells, members))
        # The provider that was listed first keeps its page and name.
        lead = min(sellers, key=lambda one: (one.own_provider_id is None, one.own_provider_id or 0), default=None)
        provider = _own_provider(case, lead) if lead else None
        for member in members:
            member.provider_id = None if member.ruled_provider is False else provider
    update_rows([one for pk, one in accounts.items() if one.provider_id != before[pk]], ["provider", "own_provider_id"])
    Account.objects.filter(pk__in=among(accounts)).update(needs_profile=True)
    if left := {provider for pk, provider in before.items() if provider and provider != accounts[pk].provider_id}:
        Provider.objects.filter(pk__in=left, accounts=None).delete()
    return list(accounts)


def _own_provider(case: Case, account: Account) -> int:
    if account.provider_id is None or account.provider_id != account.own_provider_id:
        # Neither database hands out an id twice, but one restored from a backup may.
        is_free = not Provider.objects.filter(pk=account.own_provider_id or 0).exists()
        account.own_provider_id = Provider.objects.create(
            pk=account.own_provider_id if is_free else None, case=case, name=account.name
        ).pk
    return account.own_provider_id or 0
