"""Works out, for each identifier, who claims it and who only repeats it."""

import re
from collections import defaultdict
from collections.abc import Mapping
from datetime import datetime
from operator import attrgetter
from typing import Any, NamedTuple

from django.db.models import Count, Exists, Max, Min, OuterRef, Q, Subquery
from django.db.models.functions import Coalesce

from dashboard.bulk import among, batches, insert_rows
from dashboard.claims import LEAST_CONFIDENCE
from dashboard.models import Account, Holding, Identifier, Post, Span
from dashboard.post_scores import NEAR_ADVERT_SCORE
from dashboard.rows import new_row
from extraction.identifiers import host_of
from extraction.sellers.accounts import LEAST_PROVIDER_SCORE
from extraction.sellers.public_hosts import is_public_host
from extraction.text.readable import QUOTE, SIGNATURE
from extraction.values.owner_cues import ESCROW, REFERRAL, WARNING

AGENT, FIRST_PERSON, ADVERT, OFFER = "agent", "first person", "advert", "offer"
CUSTOMER, OPENING, MENTION = "customer", "opening", "mention"
# How an account came to write an identifier. The earliest that applies to any of its posts is its ground.
GROUNDS = {
    AGENT: "gives it for their escrow service",
    FIRST_PERSON: "calls it their own",
    ADVERT: "gives it in their advert",
    OFFER: "gives it in a reply as a seller",
    CUSTOMER: "gives it in a seller's thread",
    OPENING: "gives it when opening a thread",
    SIGNATURE: "has it in their signature",
    WARNING: "warns against it",
    ESCROW: "names it as an escrow's",
    REFERRAL: "refers others to it",
    MENTION: "mentions it",
    QUOTE: "quotes it",
}
_RANKS = {ground: rank for rank, ground in enumerate(GROUNDS)}
_FIRM = (AGENT, FIRST_PERSON, ADVERT)
# A seller may point to a partner, and a customer may carry a seller's contact in a signature or open a complaint with
# it. So these grounds make a claim only where nobody has a better one.
CONTESTABLE = (OFFER, CUSTOMER, OPENING, SIGNATURE)
# An address that so many sellers call an escrow's is one, even in an advert that does not say so.
_ESCROW_WITNESSES = 2
_ESCROW_SERVICE = re.compile(
    r"\W*(?:official |forum |официальный )?"
    r"(?:(?:escrow|middle ?man) services?|гарант[ -]+(?:сервис|форума)|услуги гаранта)",
    re.IGNORECASE,
)
ESCROWS_NAME = re.compile(r"escrow|garant(?!i)|guarantor|middleman|arbit[er]r?(?!a[gz])")
# Pictures and members' pages are part of the forum, whoever posts them.
_FURNITURE = re.compile(
    r"\.(?:png|jpe?g|gif|webp|svg|bmp)\b|/(?:members?|memberlist|profile|users?|u)[/.?]", re.IGNORECASE
)


class _Mention(NamedTuple):
    ground: str
    post: int
    identity: str
    date: datetime | None


class _Holder(NamedTuple):
    pk: int
    account: int
    ground: str
    claims: bool
    first_seen: datetime | None
    source: int
    provider: int | None


def update_holdings(accounts: list[int]) -> set[int]:
    """Returns the other accounts whose claims have changed as a result. Call it with the case locked."""
    mentions: defaultdict[tuple[int, int], list[_Mention]] = defaultdict(list)
    for row in Span.objects.filter(post__account__in=among(accounts), identifier__isnull=False).values(
        "identifier",
        "value",
        "details",
        "confidence",
        "part",
        "region",
        "post__identity",
        "post__thread__title",
        "post__thread__starter",
        "post__thread__starter__provider",
        "post",
        "post__account",
        "post__date",
        "post__is_offer",
        "post__opens_thread",
        "post__seller_score",
    ):
        mention = _Mention(_ground(row), row["post"], row["post__identity"], row["post__date"])
        mentions[row["identifier"], row["post__account"]].append(mention)
    before = Holding.objects.filter(account__in=among(accounts))
    touched = set(before.values_list("identifier", flat=True)) | {identifier for identifier, _ in mentions}
    before.delete()
    insert_rows([_holding(*pair, found) for pair, found in mentions.items()])
    changed: set[int] = set()
    for identifiers in batches(touched, 5000):
        changed |= _settle_claims(identifiers)
        _recount(identifiers)
    for batch in batches({*accounts, *changed}, 10_000):
        Account.objects.filter(pk__in=among(batch)).update(needs_links=True)
    return changed - set(accounts)


def _ground(row: Mapping[str, Any]) -> str:
    details = row["details"]
    if row["region"] == QUOTE:
        return QUOTE
    in_agents_advert = row["post__opens_thread"] and _ESCROW_SERVICE.match(row["post__thread__title"])
    if in_agents_advert and details.get("disowned", ESCROW) == ESCROW and details["kind"] not in Identifier.WEB_KINDS:
        return AGENT
    if disowned := details.get("disowned"):
        return str(disowned)
    if row["confidence"] < LEAST_CONFIDENCE:
        return MENTION
    on_the_web = details["kind"] in Identifier.WEB_KINDS
    if on_the_web and is_public_host(host_of(details["kind"], row["value"]) or ""):
        return MENTION
    if details["kind"] == "url" and _FURNITURE.search(row["value"]):
        return MENTION
    # In an export that begins mid-thread, the title is not the first author's.
    if row["part"] == Span.Part.TITLE and not row["post__is_offer"]:
        return MENTION
    in_sellers_thread = row["post__thread__starter__provider"] and row["post__thread__starter"] != row["post__account"]
    in_own_sales_thread = row["post__thread__starter__provider"] and not in_sellers_thread
    if details.get("first_person") or (details.get("genuine") and in_own_sales_thread):
        return CUSTOMER if in_sellers_thread else FIRST_PERSON
    if not on_the_web and ESCROWS_NAME.search(row["value"]) and (row["post__is_offer"] or in_own_sales_thread):
        return ESCROW
    if row["region"] == SIGNATURE:
        return SIGNATURE
    # A terse seller may just miss being listed as a provider, and what they give is no less theirs.
    bar = NEAR_ADVERT_SCORE if row["post__opens_thread"] else LEAST_PROVIDER_SCORE
    if row["post__is_offer"] or (row["post__seller_score"] >= bar and not in_sellers_thread):
        return ADVERT if row["post__opens_thread"] else OFFER
    return OPENING if row["post__opens_thread"] and not on_the_web else MENTION


def _holding(identifier: int, account: int, mentions: list[_Mention]) -> Holding:
    grounds = {mention.ground for mention in mentions}
    # A seller who warns against a handle names it again and again. That makes it no more theirs.
    if grounds & {WARNING, ESCROW, REFERRAL} and grounds.isdisjoint([*_FIRM, SIGNATURE]):
        grounds &= {WARNING, ESCROW, REFERRAL}
    ground = min(grounds, key=_RANKS.__getitem__)
    if ground in (*_FIRM, *CONTESTABLE):
        mentions = [mention for mention in mentions if mention.ground in (*_FIRM, *CONTESTABLE, MENTION)]
    dates = [mention.date for mention in mentions if mention.date]
    return new_row(
        Holding,
        identifier_id=identifier,
        account_id=account,
        ground=ground,
        claims=False,
        posts=sorted({mention.identity: mention.post for mention in sorted(mentions, key=attrgetter("post"))}.values()),
        first_seen=min(dates, default=None),
        last_seen=max(dates, default=None),
    )


def _settle_claims(identifiers: list[int]) -> set[int]:
    # Thousands may name one escrow, and only the sellers among them are witnesses.
    matters = Q(ground__in=[*_FIRM, *CONTESTABLE]) | Q(ground=ESCROW, account__provider__isnull=False)
    holdings = Holding.objects.filter(matters, identifier__in=among(identifiers))
    fields = ("pk", "account", "ground", "claims", "first_seen", "account__source", "account__provider")
    by_identifier: defaultdict[int, list[_Holder]] = defaultdict(list)
    for identifier, *row in holdings.values_list("identifier", *fields):
        by_identifier[identifier].append(_Holder(*row))
    wrong = []
    for holders in by_identifier.values():
        claimants = _claimants(holders)
        claimants |= _returning_sellers(holders, claimants)
        wrong += [holder for holder in holders if holder.claims != (holder.pk in claimants)]
    for claims in (True, False):
        for batch in batches((holder.pk for holder in wrong if holder.claims != claims), 10_000):
            Holding.objects.filter(pk__in=among(batch)).update(claims=claims)
    return {holder.account for holder in wrong}


def _claimants(holders: list[_Holder]) -> set[int]:
    is_escrow = _is_escrow(holders)
    firm = [holder for holder in holders if holder.ground in _FIRM and not (holder.ground == ADVERT and is_escrow)]
    claimants = {holder.pk for holder in firm}
    weak = [
        holder
        for holder in holders
        if holder.ground in CONTESTABLE and not (holder.provider if is_escrow else firm and not holder.provider)
    ]
    # One person's accounts on two forums do not contest each other.
    for source in {holder.source for holder in weak} - {holder.source for holder in firm}:
        rivals = [holder for holder in weak if holder.source == source]
        sellers = [holder for holder in rivals if holder.provider]
        if sellers or len(rivals) == 1:
            claimants.add(min(sellers or rivals, key=lambda one: (one.first_seen is None, one.first_seen, one.pk)).pk)
    return claimants


def _returning_sellers(holders: list[_Holder], claimants: set[int]) -> set[int]:
    """A seller who is back under a new name gives the old contact too, perhaps only in a reply or a signature."""
    owners = [holder.account for holder in holders if holder.pk in claimants]
    if not owners or _is_escrow(holders):
        return set()
    returning = set()
    for holder in holders:
        if holder.provider and holder.ground in CONTESTABLE and holder.pk not in claimants:
            firm = Holding.objects.filter(account=holder.account, ground__in=_FIRM)
            # A seller must be reachable, so one who gives no better contact is not pointing to a partner.
            has_no_other = not firm.exclude(identifier__kind__in=Identifier.WEB_KINDS).exists()
            if has_no_other or (holder.ground == SIGNATURE and _came_after(holder.account, owners)):
                returning.add(holder.pk)
    return returning


def _came_after(account: int, others: list[int]) -> bool:
    arrived = Post.objects.filter(account=account).aggregate(date=Min("date"))["date"]
    left = Post.objects.filter(account__in=others).aggregate(date=Max("date"))["date"]
    return bool(arrived and left and left < arrived)


def _is_escrow(holders: list[_Holder]) -> bool:
    witnesses = sum(holder.ground == ESCROW for holder in holders if holder.provider)
    return witnesses >= _ESCROW_WITNESSES or any(holder.ground == AGENT for holder in holders)


def _recount(identifiers: list[int]) -> None:
    holdings = Holding.objects.filter(identifier=OuterRef("pk"))

    def count(claims: bool) -> Coalesce:
        return Coalesce(
            Subquery(holdings.filter(claims=claims).values("identifier").annotate(n=Count("pk")).values("n")), 0
        )

    Identifier.objects.filter(pk__in=among(identifiers)).update(
        claimants=count(True),
        repeaters=count(False),
        claimed_by_provider=Exists(holdings.filter(claims=True, account__provider__isnull=False)),
    )
