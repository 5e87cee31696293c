"""Decides which accounts are providers, why, and which of their posts are offers."""

from collections import Counter, defaultdict
from typing import NamedTuple

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Count, Exists, OuterRef, QuerySet

from dashboard.bulk import batches, update_rows
from dashboard.models import Account, Case, Post, Provider, Span, Verdict
from extraction.sellers.accounts import LEAST_PROVIDER_SCORE, PLAIN_ADVERT_SCORE, account_score, post_score
from extraction.sellers.roles import BUYER, OTHER, SELLER
from extraction.spans import CONTACT_LABELS

_WORTH_A_REASON = 0.15
_REASONS = 3


class _Scored(NamedTuple):
    score: float
    post: int
    thread: int
    opens: bool
    role: str


@transaction.atomic
def decide_accounts(case: Case, ids: list[int]) -> None:
    case.lock()
    accounts = list(Account.objects.filter(pk__in=ids, needs_decision=True))
    scored = _scored_posts(ids)
    cited = {pk: [post for post in posts[:_REASONS] if post.score >= _WORTH_A_REASON] for pk, posts in scored.items()}
    facts = _facts([post.post for posts in cited.values() for post in posts])
    counts = dict(Post.objects.filter(account__in=ids, superseded=False).values_list("account").annotate(Count("pk")))
    Post.objects.filter(account__in=[account.pk for account in accounts if account.provider_id]).update(is_offer=False)
    for account in accounts:
        posts = scored[account.pk]
        account.seller_score = account_score(post.score for post in posts)
        account.reasons = [_reason(post, facts[post.post]) for post in cited.get(account.pk, [])]
        account.post_count = counts.get(account.pk, 0)
        sells = account.seller_score >= LEAST_PROVIDER_SCORE
        account.role = SELLER if sells else BUYER if any(post.role == BUYER for post in posts) else OTHER
        if sells if account.ruled_provider is None else account.ruled_provider:
            account.provider_id = account.provider_id or Provider.objects.create(case=case, name=account.name).pk
            _mark_offers(account, posts)
        else:
            account.provider_id = None
        account.needs_decision, account.needs_profile = False, True
    update_rows(
        accounts, ["seller_score", "reasons", "post_count", "role", "provider", "needs_decision", "needs_profile"]
    )
    Provider.objects.filter(case=case, accounts=None).delete()


@transaction.atomic
def record_verdict(account: Account, user: User, is_provider: bool | None, note: str) -> None:
    """None hands the decision back to the score."""
    account.case.lock()
    Verdict.objects.create(account=account, is_provider=is_provider, note=note, made_by=user)
    Account.objects.filter(pk=account.pk).update(ruled_provider=is_provider, needs_decision=True)
    decide_accounts(account.case, [account.pk])


def _scored_posts(accounts: list[int]) -> defaultdict[int, list[_Scored]]:
    """The posts of each account that may be about hosting, the most like an offer first."""
    posts = Post.objects.filter(account__in=accounts).exclude(role="")
    openings = Post.objects.filter(
        thread__in=posts.values("thread"), opens_thread=True, seller_score__gte=LEAST_PROVIDER_SCORE
    )
    sellers = dict(openings.values_list("thread", "account"))
    relaying = _relaying_posts(posts)
    scored: defaultdict[int, list[_Scored]] = defaultdict(list)
    for pk, account, thread, opens, role, score in posts.values_list(
        "pk", "account", "thread", "opens_thread", "role", "seller_score"
    ):
        scored[account].append(
            _Scored(
                post_score(score, sellers.get(thread, account) != account or pk in relaying), pk, thread, opens, role
            )
        )
    for ranked in scored.values():
        ranked.sort(key=lambda post: (-post.score, post.post))
    return scored


def _relaying_posts(posts: QuerySet[Post]) -> set[int]:
    """The posts that pass on a contact from someone else's advert, and are no plain advert themselves."""
    adverts = Span.objects.filter(
        identifier=OuterRef("identifier"),
        region="",
        post__opens_thread=True,
        post__seller_score__gte=PLAIN_ADVERT_SCORE,
        post__account__source=OuterRef("post__account__source"),
    ).exclude(details__has_key="disowned")
    by_others = adverts.exclude(post__account=OuterRef("post__account"))
    doubtful = posts.filter(seller_score__gte=_WORTH_A_REASON).exclude(
        opens_thread=True, seller_score__gte=PLAIN_ADVERT_SCORE
    )
    contacts = Span.objects.filter(post__in=doubtful, region="", label__in=CONTACT_LABELS).exclude(
        details__has_key="disowned"
    )
    return set(
        contacts.filter(
            Exists(by_others), ~Exists(adverts.filter(post__account=OuterRef("post__account")))
        ).values_list("post", flat=True)
    )


def _mark_offers(account: Account, posts: list[_Scored]) -> None:
    """An offer is a post that reads as one, or any post of the account in a sales thread of its own."""
    bar = min(LEAST_PROVIDER_SCORE, posts[0].score) if posts else 0.0
    offers = [post for post in posts if post.score >= bar]
    for batch in batches(offers, 5000):
        account.posts.filter(pk__in=[post.post for post in batch]).update(is_offer=True)
        account.posts.filter(thread__in=[post.thread for post in batch if post.opens]).update(is_offer=True)


def _facts(posts: list[int]) -> defaultdict[int, Counter[tuple[str, str]]]:
    facts: defaultdict[int, Counter[tuple[str, str]]] = defaultdict(Counter)
    spans = Span.objects.filter(post__in=posts, region="", label__in=["service", "price", *CONTACT_LABELS])
    for post, label, value in spans.order_by("pk").values_list("post", "label", "value"):
        facts[post][label, value] += 1
    return facts


def _reason(post: _Scored, facts: Counter[tuple[str, str]]) -> dict[str, object]:
    return {
        "post": post.post,
        "score": round(post.score, 2),
        "opens": post.opens,
        "services": [value for (label, value), _ in facts.most_common() if label == "service"][:3],
        "prices": sum(label == "price" for label, _ in facts),
        "contacts": sum(label in CONTACT_LABELS for label, _ in facts),
    }
