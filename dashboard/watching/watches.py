"""A case's watchlist, and which of its alerts have been seen."""

from collections.abc import Collection, Iterable

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from dashboard import audit
from dashboard.models import Alert, Case, Identifier, Provider, SavedSearch, Watch
from dashboard.watching.checking import MOST_SELECTORS
from dashboard.watching.findings import accounts_found
from dashboard.watching.selectors import Selector, selector_for
from extraction.errors import InputError
from extraction.text.duplicates import digest

Kind = Watch.Kind
_LONGEST_NOTE = 500


def watch_selectors(case: Case, user: User, selectors: Iterable[Selector], note: str = "") -> int:
    """Returns how many are new to the watchlist. Words that were not understood are left out."""
    watches = [
        Watch(kind=Kind.SELECTOR, key=one.key, written=one.written, reading=[one.kind, one.value, one.paths])
        for one in selectors
        if one.kind
    ]
    return _add(case, user, watches, note)


def watch_identifier(identifier: Identifier, user: User) -> int:
    return watch_selectors(identifier.case, user, [selector_for(identifier.kind, identifier.value)])


def watch_provider(provider: Provider, user: User, note: str = "") -> int:
    if watches_of_provider(provider).exists():
        return 0
    account = provider.accounts.earliest("pk")
    watch = Watch(kind=Kind.PROVIDER, key=digest(Kind.PROVIDER, str(account.pk)), written=account.name, account=account)
    return _add(provider.case, user, [watch], note)


def watch_search(search: SavedSearch, user: User, note: str = "") -> int:
    known = sorted(accounts_found(search)) if search.scope == SavedSearch.Scope.PROVIDERS else []
    watch = Watch(kind=Kind.SEARCH, key=digest(Kind.SEARCH, str(search.pk)), search=search, known=known)
    return _add(search.case, user, [watch], note)


@transaction.atomic
def _add(case: Case, user: User, watches: list[Watch], note: str) -> int:
    case.lock()
    keys = set(case.watches.values_list("key", flat=True))
    new = list({watch.key: watch for watch in watches if watch.key not in keys}.values())
    if len(keys) + len(new) > MOST_SELECTORS:
        raise InputError(f"A watchlist holds up to {MOST_SELECTORS:,} entries. Load a longer list under Lists.")
    for watch in new:
        watch.case, watch.made_by, watch.note = case, user, note[:_LONGEST_NOTE]
    if Watch.objects.bulk_create(new, batch_size=1000):
        audit.record(case, user, "watch", kind=new[0].kind, count=len(new), first=new[0].title)
    return len(new)


def watches_of_provider(provider: Provider) -> QuerySet[Watch]:
    return Watch.objects.filter(account__provider=provider)


def watches_of_identifier(identifier: Identifier) -> QuerySet[Watch]:
    return Watch.objects.filter(case=identifier.case_id, key=selector_for(identifier.kind, identifier.value).key)


@transaction.atomic
def unwatch(case: Case, user: User, watches: QuerySet[Watch]) -> None:
    """Their alerts go with them."""
    case.lock()
    if first := watches.first():
        audit.record(case, user, "unwatch", count=watches.count(), first=first.title)
        watches.delete()


def mark_alerts(case: Case, user: User, ids: Collection[int], seen: bool = True) -> None:
    alerts = Alert.objects.filter(case=case, pk__in=ids, seen_at__isnull=seen)
    alerts.update(seen_by=user if seen else None, seen_at=timezone.now() if seen else None)


def mark_all_seen(case: Case, user: User, up_to: int) -> None:
    """Only as far as the last alert that the person could have seen."""
    Alert.objects.filter(case=case, pk__lte=up_to, seen_at=None).update(seen_by=user, seen_at=timezone.now())


def unseen_count(case: Case) -> int:
    return Alert.objects.filter(case=case, seen_at=None).count()
