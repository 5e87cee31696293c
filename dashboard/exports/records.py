"""All that a case holds on each provider, gathered once for every format."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from dashboard.bulk import batches
from dashboard.bulletproof import Indicator, indicator
from dashboard.claims import Claim, Ending, earlier_identifiers, is_current
from dashboard.holdings import GROUNDS
from dashboard.importing.origins import Origin, origins_of
from dashboard.lexicon.terms import CaseTerms
from dashboard.models import Account, Case, Holding, Identifier, Note, Post, Provider, Span
from dashboard.models.posts import citation_of
from dashboard.notes import Standing, notes_among, standings
from dashboard.profiles import show_corrections
from dashboard.quotes import Quote, quote_claims, quote_spans
from dashboard.wording import in_english, kind_name
from extraction.amending import PERSON
from extraction.text.readable import QUOTE

# Memory is bounded by so many providers, and each such batch takes the same few queries.
_AT_A_TIME = 100


class TracedQuote(Quote):
    origin: Origin


class Statement(NamedTuple):
    label: str
    claim: Claim
    # None only while its post is being read again.
    quote: TracedQuote | None
    posts: list[str]

    @property
    def english(self) -> str:
        return in_english(self.label, self.claim["value"], self.claim["details"])

    @property
    def current(self) -> bool:
        return is_current(self.claim)

    @property
    def ended(self) -> Ending | None:
        return self.claim.get("ended")

    @property
    def seen(self) -> list[str]:
        return _days(self.claim["first_seen"], self.claim["last_seen"])


class Contact(NamedTuple):
    """An identifier that one of the provider's accounts claims."""

    holding: Holding
    quote: TracedQuote | None
    posts: list[str]
    ended: Ending | None

    @property
    def identifier(self) -> Identifier:
        return self.holding.identifier

    @property
    def english(self) -> str:
        return f"{kind_name(self.identifier.kind)} {self.identifier.value}"

    @property
    def current(self) -> bool:
        return self.ended is None

    @property
    def confirmed(self) -> bool:
        return bool(self.quote and self.quote.confirmed_by)

    @property
    def seen(self) -> list[str]:
        return _days(self.holding.first_seen, self.holding.last_seen)

    @property
    def how_held(self) -> str:
        return f"{self.holding.account.name} {GROUNDS[self.holding.ground]}"


@dataclass
class Record:
    provider: Provider
    accounts: list[Account]
    standing: Standing
    indicator: Indicator
    statements: list[Statement]
    contacts: list[Contact]
    notes: list[Note]

    @property
    def seen(self) -> list[str]:
        return _days(self.provider.summary["first_seen"], self.provider.summary["last_seen"])

    @property
    def lead(self) -> Account:
        """As `Provider.lead`, without a query. Ids made from it stay the same through a merge."""
        return next((one for one in self.accounts if one.own_provider_id == self.provider.pk), self.accounts[0])

    def quote_of(self, claim: Claim) -> TracedQuote | None:
        return next(statement.quote for statement in self.statements if statement.claim is claim)


def records_of(case: Case, only: Provider | None = None) -> Iterator[Record]:
    """By name. A provider whose profile is still being built is left out."""
    show_corrections(case)
    terms, standing = CaseTerms(case), standings(case, only)
    listed = case.providers.exclude(summary={}).order_by("name", "pk")
    for ids in batches(list((listed.filter(pk=only.pk) if only else listed).values_list("pk", flat=True)), _AT_A_TIME):
        providers = list(listed.filter(pk__in=ids))
        posts = Post.objects.filter(account__provider__in=ids).values_list("pk", "external_id")
        citations = {pk: citation_of(pk, external_id) for pk, external_id in posts.iterator()}
        claims = (claim for provider in providers for claims in provider.profile.values() for claim in claims)
        quotes = _traced(quote_claims(case, claims))
        contacts = _contacts(case, providers, citations)
        accounts, notes = defaultdict(list), defaultdict(list)
        for account in Account.objects.filter(provider__in=ids).select_related("source").order_by("pk"):
            accounts[account.provider_id].append(account)
        for note in notes_among(providers):
            notes[note.account.provider_id].append(note)
        for provider in providers:
            pk = provider.pk
            statements = [
                Statement(label, claim, quotes.get(claim["spans"][0]), _cite(claim["posts"], citations))
                for label, claims in sorted(provider.profile.items())
                for claim in claims
            ]
            stance = indicator(provider.profile, terms)
            if accounts[pk]:  # or else it has just been merged into another
                yield Record(provider, accounts[pk], standing[pk], stance, statements, contacts[pk], notes[pk])


def _contacts(
    case: Case, providers: list[Provider], citations: dict[int, str]
) -> defaultdict[int | None, list[Contact]]:
    own_words = Span.objects.filter(post__account__provider__in=providers, identifier__isnull=False).exclude(
        region=QUOTE
    )
    rows = own_words.exclude(details__has_key="disowned").values_list(
        "identifier", "post__account", "pk", "tagger", "post__is_offer"
    )
    # The words that a person confirmed, else the first in an offer, else the first.
    best: dict[tuple[int | None, int | None], tuple[bool, bool, int]] = {}
    for identifier, account, pk, tagger, in_offer in rows.iterator():
        rank = (tagger != PERSON, not in_offer, pk)
        best[identifier, account] = min(rank, best.get((identifier, account), rank))
    claimed = Holding.objects.filter(account__provider__in=providers, claims=True).select_related(
        "identifier", "account"
    )
    holdings = list(claimed.order_by("identifier__kind", "identifier__value", "account"))
    spans = {one.pk: best[pair][-1] for one in holdings if (pair := (one.identifier_id, one.account_id)) in best}
    quotes = _traced(quote_spans(case, spans.values()))
    endings: dict[int | None, dict[int, Ending]] = {one.pk: earlier_identifiers(one.summary) for one in providers}
    contacts = defaultdict(list)
    for holding in holdings:
        provider = holding.account.provider_id
        quote, ended = quotes.get(spans.get(holding.pk, 0)), endings[provider].get(holding.identifier_id)
        contacts[provider].append(Contact(holding, quote, _cite(holding.posts, citations), ended))
    return contacts


def _traced(quotes: dict[int, Quote]) -> dict[int, TracedQuote]:
    origins = origins_of([quote.post for quote in quotes.values()])
    traced = {key: TracedQuote(*quote) for key, quote in quotes.items()}
    for quote in traced.values():
        quote.origin = origins[quote.post.pk]
    return traced


def _days(first: object, last: object) -> list[str]:
    """Empty for what is undated."""
    return [str(when or "")[:10] for when in (first, last)]


def _cite(posts: list[int], citations: dict[int, str]) -> list[str]:
    return list(dict.fromkeys(citations[post] for post in posts if post in citations))
