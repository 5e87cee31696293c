"""What each account could share with another, as keys in an index."""

from collections import defaultdict
from collections.abc import Iterator
from hashlib import blake2b

from django.db.models import Q

from dashboard.bulk import among
from dashboard.holdings import AGENT, CONTESTABLE
from dashboard.linking import adverts, names
from dashboard.linking.spelling import ADDRESS_KINDS, contact_of, domain_of
from dashboard.models import Account, Clue, Holding, Identifier, Post
from dashboard.post_scores import NEAR_ADVERT_SCORE, NOTEWORTHY_SCORE
from dashboard.rows import attach, new_row, rows_of
from extraction.sellers.public_hosts import is_public_server

Kind = Clue.Kind
# The kinds whose owner chooses the spelling, so that an impostor can choose one like it.
CHOSEN_KINDS = (*ADDRESS_KINDS, "telegram", "handle", "skype", "discord", "matrix")
_BEST_ADVERTS, _LATEST_ADVERTS = 8, 4


def key_of(case: int, kind: str, value: object) -> int:
    return int.from_bytes(blake2b(f"{case} {kind} {value}".encode(), digest_size=8).digest(), signed=True)


def key_of_value(case: int, value: str) -> int:
    """Of a value as `spelling.markable` gives it."""
    kind, _, name = value.partition(":")
    return key_of(case, Kind.DOMAIN, name) if kind == Kind.DOMAIN else key_of(case, Kind.CONTACT, value)


def may_sell(account: Account) -> bool:
    return account.provider_id is not None or account.seller_score >= NOTEWORTHY_SCORE


def is_of_interest(account: Account) -> bool:
    """A seller with a terse advert may just miss being listed."""
    is_near = account.seller_score >= NEAR_ADVERT_SCORE and account.ruled_provider is None
    return account.provider_id is not None or is_near


def clues_of(case: int, accounts: dict[int, Account]) -> list[Clue]:
    found: defaultdict[tuple[int, str, object], list[int]] = defaultdict(list)
    holdings = Holding.objects.filter(Q(claims=True) | Q(ground__in=CONTESTABLE), account__in=among(accounts))
    holdings = holdings.filter(identifier__valid=True).exclude(ground=AGENT).order_by("identifier")
    held, claimants = rows_of(holdings, "account_id", "identifier_id", "claims"), set()
    attach(held, "identifier", "kind", "value", "valid")
    for holding in held:
        claimants.add(holding.account_id)
        for kind, value in _identifier_clues(holding, may_sell(accounts[holding.account_id])):
            found[holding.account_id, kind, value].append(holding.identifier_id)
    for account in accounts.values():
        for spelling in _name_spellings(account, account.pk in claimants):
            found[account.pk, Kind.NAME, spelling] = []
    for post in _adverts([pk for pk, account in accounts.items() if may_sell(account)]):
        for hashed in adverts.sketch(post):
            found[post.account_id or 0, Kind.ADVERT, hashed].append(post.pk)
    return [
        new_row(Clue, account_id=account, kind=kind, key=key_of(case, kind, value), records=records)
        for (account, kind, value), records in found.items()
    ]


def handle_spellings(identifier: Identifier, thorough: bool) -> set[str]:
    if identifier.kind not in CHOSEN_KINDS or not names.is_telling(identifier.value):
        return set()
    near = {names.shape(names.stem(identifier.value)), *names.near_spellings(identifier.value)} if thorough else set()
    return {names.shape(identifier.value), *near} - {""}


def _identifier_clues(holding: Holding, thorough: bool) -> Iterator[tuple[str, str]]:
    if contact := contact_of(holding.identifier):
        yield Kind.CONTACT, contact
    if (domain := domain_of(holding.identifier)) and not is_public_server(domain):
        yield Kind.DOMAIN, domain
    if holding.claims:
        yield from ((Kind.HANDLE, spelling) for spelling in handle_spellings(holding.identifier, thorough))


def _name_spellings(account: Account, gives_contacts: bool) -> set[str]:
    """Most accounts only talk. They get the fewest keys, so that the index stays small."""
    if not account.post_count or not names.is_telling(account.name):
        return set()
    spellings = {names.shape(account.name)}
    if gives_contacts or may_sell(account):
        spellings |= {names.sound(account.name), names.stem(account.name)}
    if may_sell(account):
        spellings |= names.near_spellings(account.name)
    return spellings - {""}


def _adverts(accounts: list[int]) -> list[Post]:
    posts = Post.objects.filter(
        Q(is_offer=True) | Q(opens_thread=True, seller_score__gte=NEAR_ADVERT_SCORE), account__in=accounts
    )
    ranked: defaultdict[int | None, dict[str, int]] = defaultdict(dict)
    for pk, account, digest in posts.order_by("-opens_thread", "-seller_score", "pk").values_list(
        "pk", "account", "digest"
    ):
        ranked[account].setdefault(digest, pk)
    chosen = {
        pk
        for distinct in ranked.values()
        for pk in [*list(distinct.values())[:_BEST_ADVERTS], *sorted(distinct.values())[-_LATEST_ADVERTS:]]
    }
    return list(Post.objects.filter(pk__in=chosen).only("account", "raw", "cleaned", "markup").order_by("pk"))
