"""Decides which accounts are providers, why, and which of their posts are offers."""

from collections import Counter, defaultdict

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Count

from dashboard import audit
from dashboard.bulk import among, batches, update_rows
from dashboard.linking.groups import assign_providers, merged_groups, sells
from dashboard.models import Account, Case, Post, Span, Verdict
from dashboard.post_scores import NOTEWORTHY_SCORE, Scored, scored_posts
from dashboard.profiles import profile_accounts
from dashboard.rows import rows_of
from extraction.sellers.accounts import LEAST_PROVIDER_SCORE, account_score
from extraction.sellers.roles import BUYER, OTHER, SELLER
from extraction.spans import CONTACT_LABELS

_REASONS = 3


@transaction.atomic
def decide_accounts(case: Case, ids: list[int]) -> None:
    case.lock()
    accounts = rows_of(Account.objects.filter(pk__in=among(ids), needs_decision=True), "provider_id", "ruled_provider")
    scored = scored_posts(ids)
    best = {pk: _best_posts(posts) for pk, posts in scored.items()}
    cited = {pk: [post for post in posts if post.score >= NOTEWORTHY_SCORE] for pk, posts in best.items()}
    facts = _facts([post.post for posts in cited.values() for post in posts])
    counts = dict(
        Post.objects.filter(account__in=among(ids), superseded=False).values_list("account").annotate(Count("pk"))
    )
    offers: set[int] = set()
    for account in accounts:
        posts = scored[account.pk]
        account.seller_score = account_score(post.score for post in best.get(account.pk, []))
        account.reasons = [_reason(post, facts[post.post]) for post in cited.get(account.pk, [])]
        account.post_count = counts.get(account.pk, 0)
        buys = any(post.role == BUYER for post in posts)
        account.role = SELLER if account.seller_score >= LEAST_PROVIDER_SCORE else BUYER if buys else OTHER
        if sells(account):
            offers.update(_offers(account, posts))
        account.needs_decision = False
    _mark_offers([account.pk for account in accounts if account.provider_id or sells(account)], offers)
    update_rows(accounts, ["seller_score", "reasons", "post_count", "role", "needs_decision"])
    assign_providers(case, [account.pk for account in accounts])


@transaction.atomic
def record_verdict(account: Account, user: User, is_provider: bool | None, note: str) -> None:
    """None hands the decision back to the score."""
    account.case.lock()
    Verdict.objects.create(account=account, is_provider=is_provider, note=note, made_by=user)
    Account.objects.filter(pk=account.pk).update(ruled_provider=is_provider, needs_decision=True)
    audit.record(account.case, user, "verdict", account=account.pk, name=account.name, is_provider=is_provider)
    decide_accounts(account.case, [account.pk])
    [group] = merged_groups(account.case, [account.pk])
    profile_accounts(account.case, list(group))


def _best_posts(ranked: list[Scored]) -> list[Scored]:
    """The versions of an edited post count once."""
    best: dict[str, Scored] = {}
    for post in ranked:
        best.setdefault(post.identity, post)
    return list(best.values())[:_REASONS]


def _offers(account: Account, posts: list[Scored]) -> list[int]:
    """An offer is a post that reads as one, or one in the account's own sales thread that is no buyer's."""
    if not posts:  # a person saw a seller where the machine saw nothing, so every post must count
        return list(account.posts.values_list("pk", flat=True))
    bar = min(LEAST_PROVIDER_SCORE, posts[0].score)
    offers = [post for post in posts if post.score >= bar]
    in_own_threads = account.posts.filter(thread__in=among({post.thread for post in offers if post.opens}))
    return [*(post.post for post in offers), *in_own_threads.exclude(role=BUYER).values_list("pk", flat=True)]


def _mark_offers(accounts: list[int], offers: set[int]) -> None:
    """Writes only what has changed: a busy seller has thousands."""
    before = set(Post.objects.filter(account__in=among(accounts), is_offer=True).values_list("pk", flat=True))
    for is_offer, posts in ((True, offers - before), (False, before - offers)):
        for batch in batches(posts, 10_000):
            Post.objects.filter(pk__in=among(batch)).update(is_offer=is_offer)


def _facts(posts: list[int]) -> defaultdict[int, Counter[tuple[str, str]]]:
    facts: defaultdict[int, Counter[tuple[str, str]]] = defaultdict(Counter)
    spans = Span.objects.filter(post__in=posts, region="", label__in=["service", "price", *CONTACT_LABELS])
    for post, label, value in spans.order_by("pk").values_list("post", "label", "value"):
        facts[post][label, value] += 1
    return facts


def _reason(post: Scored, facts: Counter[tuple[str, str]]) -> dict[str, object]:
    return {
        "post": post.post,
        "score": round(post.score, 2),
        "opens": post.opens,
        "services": [value for (label, value), _ in facts.most_common() if label == "service"][:3],
        "prices": sum(label == "price" for label, _ in facts),
        "contacts": sum(label in CONTACT_LABELS for label, _ in facts),
    }
