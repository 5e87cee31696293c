"""A provider's profile: what its accounts claimed themselves, each value with the spans that state it."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from datetime import datetime
from itertools import chain

from django.db import transaction
from django.db.models import Q

from dashboard.bulk import among
from dashboard.changes.statements import fact_of, identifier_fact
from dashboard.changes.tracing import History
from dashboard.claims import EARLIER_IDENTIFIERS, EDITED_OUT, LEAST_CONFIDENCE, Claim, Profile
from dashboard.holdings import update_holdings
from dashboard.lexicon.terms import CaseTerms
from dashboard.models import Account, Case, Chronicle, Holding, Post, Provider, Span
from dashboard.rows import attach, rows_of
from dashboard.search.provider_facets import update_facets
from dashboard.summaries import summarise
from extraction.amending import PERSON
from extraction.spans import IDENTIFIER_LABELS
from extraction.text.duplicates import digest
from extraction.text.readable import QUOTE

# Two spans state the same thing when these agree as well as their label and value.
_TELLING = ("stance", "country", "currency", "period", "up_to", "from", "add_on", "plan", "service")
_ORIGINALS = 3
_POST_COLUMNS = (
    "account_id thread_id upload_id identity digest date captured superseded opens_thread is_offer raw cleaned markup"
).split()


@transaction.atomic
def profile_accounts(case: Case, ids: list[int]) -> None:
    case.lock()
    owed = list(Account.objects.filter(pk__in=among(ids), needs_profile=True).values_list("pk", flat=True))
    affected = {*owed, *update_holdings(owed)}
    terms = CaseTerms(case)
    for provider in Provider.objects.filter(accounts__in=among(affected)).distinct().defer("summary", "profile"):
        _build(provider, terms)
        provider.save()
        update_facets(case, provider, terms)
    Account.objects.filter(pk__in=among(owed)).update(needs_profile=False, corrected=False)


def show_corrections(case: Case) -> bool:
    """Call it before reading profiles or holdings. Returns whether any may have changed."""
    if corrected := list(case.accounts.filter(corrected=True).values_list("pk", flat=True)):
        profile_accounts(case, corrected)
    return bool(corrected)


def _build(provider: Provider, terms: CaseTerms) -> None:
    posts = {post.pk: post for post in rows_of(Post.objects.filter(account__provider=provider), *_POST_COLUMNS)}
    attach(list(posts.values()), "thread", "title", "starter_id")
    claimed = list(Holding.objects.filter(account__provider=provider, claims=True).select_related("identifier"))
    spans = _own_spans(provider, posts, {holding.identifier_id for holding in claimed})
    history = History(posts.values(), spans, terms)
    Chronicle.objects.update_or_create(provider=provider, defaults={"entries": history.entries})
    endings = {
        holding.identifier_id: history.endings.get(identifier_fact(holding.identifier_id)) for holding in claimed
    }
    dates = [post.date for post in posts.values() if post.date]
    provider.profile = _profile(chain.from_iterable(spans.values()), history)
    provider.summary = summarise(
        provider.profile,
        [holding for holding in claimed if not endings[holding.identifier_id]],
        terms,
        first_seen=min(dates, default=None),
        last_seen=max(dates, default=None),
    ) | {EARLIER_IDENTIFIERS: {str(pk): ending for pk, ending in endings.items() if ending}}


def _own_spans(provider: Provider, posts: dict[int, Post], claimed: set[int]) -> dict[int, list[Span]]:
    """By post: the attributes in its offers, and its own identifiers wherever it wrote them."""
    attributes = Q(post__is_offer=True, region="", identifier=None, confidence__gte=LEAST_CONFIDENCE)
    attributes &= ~Q(label__in=IDENTIFIER_LABELS) & ~Q(value="")
    spans = Span.objects.filter(attributes | Q(identifier__isnull=False), post__account__provider=provider)
    by_post: defaultdict[int, list[Span]] = defaultdict(list)
    for span in spans.exclude(region=QUOTE).order_by("post", "part", "start"):
        if span.identifier_id is None or span.identifier_id in claimed:
            span.post = posts[span.post_id]
            by_post[span.post_id].append(span)
    return by_post


def _profile(spans: Iterable[Span], history: History) -> Profile:
    groups: defaultdict[tuple[str, ...], list[Span]] = defaultdict(list)
    for span in spans:
        is_outdated = span.post.superseded and fact_of(span) in history.misread
        if span.identifier_id is None and "disowned" not in span.details and not is_outdated:
            groups[span.label, span.value.casefold(), *(str(span.details.get(name)) for name in _TELLING)].append(span)
    profile: Profile = defaultdict(list)
    for stated, group in groups.items():
        claim = _claim(digest(*stated)[:12], group)
        if ending := history.endings.get(fact_of(group[0])):
            claim["details"], claim["ended"] = claim["details"] | {EDITED_OUT: True}, ending
        profile[stated[0]].append(claim)
    return {label: sorted(claims, key=lambda claim: -len(claim["spans"])) for label, claims in profile.items()}


def _claim(key: str, spans: list[Span]) -> Claim:
    spans = [span for span in spans if not span.post.superseded] or spans
    dates: list[datetime] = [span.post.date for span in spans if span.post.date]
    originals = Counter(span.words for span in spans)
    return Claim(
        key=key,
        value=spans[0].value,
        details=spans[0].details,
        originals=[words for words, _ in originals.most_common(_ORIGINALS)],
        confidence=max(span.confidence for span in spans),
        confirmed=any(span.tagger == PERSON for span in spans),
        posts=list(dict.fromkeys(span.post_id for span in spans)),
        spans=[span.pk for span in spans],
        first_seen=min(dates).isoformat() if dates else None,
        last_seen=max(dates).isoformat() if dates else None,
    )
