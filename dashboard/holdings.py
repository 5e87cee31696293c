"""Works out, for each identifier, who claims it and who only repeats it."""

from collections import defaultdict
from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import Count, Exists, OuterRef, Q, Subquery
from django.db.models.functions import Coalesce

from dashboard.bulk import batches
from dashboard.models import Holding, Identifier, Span
from extraction.identifiers import host_of
from extraction.sellers.public_hosts import is_public_host
from extraction.text.readable import QUOTE, SIGNATURE
from extraction.values.ownership import ESCROW, REFERRAL, WARNING

OFFER, FIRST_PERSON, OPENING, MENTION = "offer", "first person", "opening", "mention"
# How an account came to write an identifier. The earliest that applies to any of its posts is its ground.
GROUNDS = {
    FIRST_PERSON: "calls it their own",
    OFFER: "gives it in their offer",
    OPENING: "gives it when opening a thread",
    SIGNATURE: "has it in their signature",
    WARNING: "warns against it",
    ESCROW: "names it as an escrow's",
    REFERRAL: "refers others to it",
    MENTION: "mentions it",
    QUOTE: "quotes it",
}
_RANKS = {ground: rank for rank, ground in enumerate(GROUNDS)}
_FIRM = (FIRST_PERSON, OFFER)
# A customer may carry a seller's contact in a signature, or open a complaint with it. So these grounds make a claim
# only while nobody has a firm one, and nobody else stands on the same.
_WEAK = (OPENING, SIGNATURE)


class _Mention(NamedTuple):
    ground: str
    post: int
    date: datetime | None


def update_holdings(accounts: list[int]) -> set[int]:
    """Returns the other accounts whose claims have changed as a result. Call it with the case locked."""
    mentions: defaultdict[tuple[int, int], list[_Mention]] = defaultdict(list)
    for row in Span.objects.filter(post__account__in=accounts, identifier__isnull=False).values(
        "identifier", "value", "details", "region", "post", "post__account", "post__date", "post__is_offer", "post__opens_thread"
    ):
        mentions[row["identifier"], row["post__account"]].append(_Mention(_ground(row), row["post"], row["post__date"]))
    before = Holding.objects.filter(account__in=accounts)
    touched = set(before.values_list("identifier", flat=True)) | {identifier for identifier, _ in mentions}
    before.delete()
    Holding.objects.bulk_create(_holding(*pair, found) for pair, found in mentions.items())
    changed: set[int] = set()
    for identifiers in batches(touched, 5000):
        changed |= _settle_weak_claims(identifiers)
        _recount(identifiers)
    return changed - set(accounts)


def _ground(row: dict[str, Any]) -> str:
    details = row["details"]
    if row["region"] == QUOTE:
        return QUOTE
    if disowned := details.get("disowned"):
        return str(disowned)
    on_the_web = details["kind"] in Identifier.WEB_KINDS
    if on_the_web and is_public_host(host_of(details["kind"], row["value"]) or ""):
        return MENTION
    if details.get("first_person"):
        return FIRST_PERSON
    if row["region"] == SIGNATURE:
        return SIGNATURE
    if row["post__is_offer"]:
        return OFFER
    return OPENING if row["post__opens_thread"] and not on_the_web else MENTION


def _holding(identifier: int, account: int, mentions: list[_Mention]) -> Holding:
    grounds = {mention.ground for mention in mentions}
    # A seller who warns against a handle names it again and again. That makes it no more theirs.
    if grounds & {WARNING, ESCROW} and FIRST_PERSON not in grounds:
        grounds &= {WARNING, ESCROW}
    ground = min(grounds, key=_RANKS.__getitem__)
    if ground in (*_FIRM, *_WEAK):
        mentions = [mention for mention in mentions if mention.ground in (*_FIRM, *_WEAK, MENTION)]
    dates = [mention.date for mention in mentions if mention.date]
    return Holding(
        identifier_id=identifier,
        account_id=account,
        ground=ground,
        claims=ground in _FIRM,
        posts=sorted({mention.post for mention in mentions}),
        first_seen=min(dates, default=None),
        last_seen=max(dates, default=None),
    )


def _settle_weak_claims(identifiers: list[int]) -> set[int]:
    others = Holding.objects.filter(identifier=OuterRef("identifier")).exclude(pk=OuterRef("pk"))
    # One person's accounts on two forums do not contest each other.
    rivals = others.filter(Q(ground__in=_FIRM) | Q(ground__in=_WEAK, account__source=OuterRef("account__source")))
    weak = Holding.objects.filter(identifier__in=identifiers, ground__in=_WEAK).annotate(contested=Exists(rivals))
    wrong = [row for row in weak.values_list("pk", "account", "claims", "contested") if row[2] == row[3]]
    for claims in (True, False):
        Holding.objects.filter(pk__in=[pk for pk, _, was, _ in wrong if was != claims]).update(claims=claims)
    return {account for _, account, _, _ in wrong}


def _recount(identifiers: list[int]) -> None:
    holdings = Holding.objects.filter(identifier=OuterRef("pk"))

    def count(claims: bool) -> Coalesce:
        return Coalesce(Subquery(holdings.filter(claims=claims).values("identifier").annotate(n=Count("pk")).values("n")), 0)

    Identifier.objects.filter(pk__in=identifiers).update(
        claimants=count(True),
        repeaters=count(False),
        claimed_by_provider=Exists(holdings.filter(claims=True, account__provider__isnull=False)),
    )
