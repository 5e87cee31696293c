"""A provider's profile: what its accounts claimed themselves, each value with the spans that state it."""

from collections import Counter, defaultdict
from datetime import datetime

from django.db import transaction
from django.db.models import Max, Min

from dashboard.claims import EDITED_OUT, LEAST_CONFIDENCE, Claim, Profile
from dashboard.holdings import update_holdings
from dashboard.models import Account, Case, Holding, Post, Provider, Span
from dashboard.search.provider_facets import update_facets
from dashboard.summaries import summarise
from dashboard.terms import CaseTerms
from extraction.amending import PERSON
from extraction.spans import IDENTIFIER_LABELS
from extraction.text.duplicates import digest

# Two spans state the same thing when these agree as well as their label and value.
_TELLING = ("stance", "country", "currency", "period", "up_to", "from", "add_on", "plan", "service")
_ORIGINALS = 3


@transaction.atomic
def profile_accounts(case: Case, ids: list[int]) -> None:
    case.lock()
    owed = list(Account.objects.filter(pk__in=ids, needs_profile=True).values_list("pk", flat=True))
    affected = {*owed, *update_holdings(owed)}
    terms = CaseTerms(case)
    for provider in Provider.objects.filter(accounts__in=affected).distinct().defer("summary", "profile"):
        posts = Post.objects.filter(account__provider=provider)
        claimed = Holding.objects.filter(account__provider=provider, claims=True).select_related("identifier")
        provider.profile = _profile(provider)
        provider.summary = summarise(
            provider.profile, list(claimed), terms, **posts.aggregate(first_seen=Min("date"), last_seen=Max("date"))
        )
        provider.save()
        update_facets(case, provider)
    Account.objects.filter(pk__in=owed).update(needs_profile=False, corrected=False)


def show_corrections(case: Case) -> bool:
    """Call it before reading profiles or holdings. Returns whether any may have changed."""
    if corrected := list(case.accounts.filter(corrected=True).values_list("pk", flat=True)):
        profile_accounts(case, corrected)
    return bool(corrected)


def _profile(provider: Provider) -> Profile:
    offers = Post.objects.filter(account__provider=provider, is_offer=True)
    posts = {post.pk: post for post in offers.select_related("thread")}
    spans = Span.objects.filter(post__in=offers, region="", identifier=None, confidence__gte=LEAST_CONFIDENCE)
    groups: defaultdict[tuple[str, str], list[Span]] = defaultdict(list)
    for span in spans.exclude(label__in=IDENTIFIER_LABELS).exclude(value="").order_by("post", "part", "start"):
        if "disowned" not in span.details:
            span.post = posts[span.post_id]
            telling = [str(span.details.get(name)) for name in _TELLING]
            groups[span.label, digest(span.label, span.value.casefold(), *telling)[:12]].append(span)
    profile: Profile = defaultdict(list)
    for (label, key), group in groups.items():
        profile[label].append(_claim(key, group))
    return {label: sorted(claims, key=lambda claim: -len(claim["spans"])) for label, claims in profile.items()}


def _claim(key: str, spans: list[Span]) -> Claim:
    current = [span for span in spans if not span.post.superseded]
    spans = current or spans
    dates: list[datetime] = [span.post.date for span in spans if span.post.date]
    originals = Counter(span.words for span in spans)
    return Claim(
        key=key,
        value=spans[0].value,
        details=spans[0].details if current else spans[0].details | {EDITED_OUT: True},
        originals=[words for words, _ in originals.most_common(_ORIGINALS)],
        confidence=max(span.confidence for span in spans),
        confirmed=any(span.tagger == PERSON for span in spans),
        posts=list(dict.fromkeys(span.post_id for span in spans)),
        spans=[span.pk for span in spans],
        first_seen=min(dates).isoformat() if dates else None,
        last_seen=max(dates).isoformat() if dates else None,
    )
