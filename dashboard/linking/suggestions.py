"""Keeps the links of changed accounts current. The work grows with their clues, not with the case."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from django.db import transaction
from django.db.models import Count, Q

from dashboard.bulk import among, batches, insert_rows, update_rows
from dashboard.cases import is_importing
from dashboard.linking.adverts import MOST_AUTHORS
from dashboard.linking.clues import Kind, clues_of, is_of_interest
from dashboard.linking.common import common_values
from dashboard.linking.evidence import weigh
from dashboard.linking.ties import Ties
from dashboard.models import Account, Case, Clue, Link
from dashboard.profiles import show_corrections
from dashboard.rows import rows_of

ACCOUNTS_AT_ONCE = 300
# What more accounts than these share is a service, a fashion or boilerplate. The limits also bound the pairs compared.
MOST_SHARERS = {Kind.CONTACT: 8, Kind.DOMAIN: 8, Kind.ADVERT: MOST_AUTHORS, Kind.NAME: 6, Kind.HANDLE: 10}
_LARGEST_GROUP = max(MOST_SHARERS.values())
_COLUMNS = ("name", "provider_id", "seller_score", "ruled_provider", "post_count", "needs_links")


@transaction.atomic
def link_accounts(case: Case, ids: Iterable[int]) -> None:
    case.lock()
    # The flag is not in the query, or a planner with old statistics would read its whole index for each batch.
    accounts = {one.pk: one for one in rows_of(Account.objects.filter(pk__in=among(ids)), *_COLUMNS) if one.needs_links}
    clues = clues_of(case.pk, accounts)
    stored = Clue.objects.filter(account__in=among(accounts))
    before = set(stored.values_list("account", "key"))
    stored.delete()
    insert_rows(clues)
    now = {(clue.account_id, clue.key) for clue in clues}
    # A group that has grown or shrunk may have crossed its limit, which changes the links among its other members.
    moved = Counter(key for _, key in before ^ now)
    sizes = _sizes({key for _, key in before | now})
    regrouped = [key for key, count in moved.items() if 1 < sizes[key] <= _LARGEST_GROUP + count]
    others = _bystanders(regrouped, set(accounts))
    _rewrite_links(case, set(accounts), [key for key in {key for _, key in now} if 1 < sizes[key] <= _LARGEST_GROUP])
    relink(case, others)
    Account.objects.filter(pk__in=among(accounts)).update(needs_links=False)


def relink(case: Case, accounts: Iterable[int]) -> None:
    """Judges their stored clues again. Call it with the case locked."""
    for batch in batches(accounts, ACCOUNTS_AT_ONCE):
        sizes = _sizes(set(Clue.objects.filter(account__in=batch).values_list("key", flat=True)))
        _rewrite_links(case, set(batch), [key for key, size in sizes.items() if 1 < size <= _LARGEST_GROUP])


def show_links(case: Case, wait: bool = False) -> None:
    """Call it before reading links. Unless told to wait, it leaves an import or a backlog to its job."""
    show_corrections(case)
    if not wait and is_importing(case):
        return
    owed = case.accounts.filter(needs_links=True).values_list("pk", flat=True)
    ids = list(owed if wait else owed[: ACCOUNTS_AT_ONCE + 1])
    if wait or len(ids) <= ACCOUNTS_AT_ONCE:
        for batch in batches(ids, ACCOUNTS_AT_ONCE):
            link_accounts(case, batch)


def _bystanders(keys: Iterable[int], changed: set[int]) -> list[int]:
    """Every link has a likely seller at one end, so to judge those again is enough."""
    groups: defaultdict[int, set[int]] = defaultdict(set)
    for clue in _clues(keys):
        if clue.account_id not in changed:
            groups[clue.key].add(clue.account_id)
    paired = {pk for group in groups.values() if len(group) > 1 for pk in group}
    accounts = Account.objects.only("provider", "seller_score", "ruled_provider").in_bulk(paired)
    return [pk for pk, account in accounts.items() if is_of_interest(account)]


def _clues(keys: Iterable[int]) -> list[Clue]:
    return [clue for batch in batches(keys, 5000) for clue in Clue.objects.filter(key__in=among(batch))]


def _sizes(keys: set[int]) -> Counter[int]:
    sizes: Counter[int] = Counter()
    for batch in batches(keys, 5000):
        sizes.update(dict(Clue.objects.filter(key__in=among(batch)).values_list("key").annotate(Count("pk"))))
    return sizes


def _rewrite_links(case: Case, accounts: set[int], keys: list[int]) -> None:
    by_key: defaultdict[int, list[Clue]] = defaultdict(list)
    for clue in _clues(keys):
        by_key[clue.key].append(clue)
    groups = [group for group in by_key.values() if len(group) <= MOST_SHARERS[Kind(group[0].kind)]]
    found = Ties(groups, accounts, set(common_values(case))).by_pair()
    stored = Link.objects.filter(Q(first__in=among(accounts)) | Q(second__in=among(accounts)))
    links = {(link.first_id, link.second_id): link for link in stored}
    for first, second in sorted(found.keys() - links.keys()):
        links[first, second] = Link(case=case, first_id=first, second_id=second)
    for pair, link in links.items():
        link.evidence, link.impersonation = weigh(found[pair]) if pair in found else ([], False)
        link.strength = Link.Strength.STRONG if link.evidence and link.evidence[0]["strong"] else Link.Strength.WEAK
    update_rows([link for link in links.values() if link.pk], ["evidence", "impersonation", "strength"])
    insert_rows([link for link in links.values() if not link.pk])
    Link.objects.filter(pk__in=[link.pk for link in links.values() if not link.evidence], decisions=None).delete()
