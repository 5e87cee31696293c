"""A post's seller score in the light of its thread, and of whose contacts it carries."""

from collections import defaultdict
from typing import NamedTuple

from django.db.models import Exists, OuterRef, QuerySet

from dashboard.bulk import among
from dashboard.models import Post, Span
from extraction.sellers.accounts import LEAST_PROVIDER_SCORE, PLAIN_ADVERT_SCORE, post_score
from extraction.spans import CONTACT_LABELS

# A post that scores less is no evidence of anything.
NOTEWORTHY_SCORE = 0.15
# Too little to list its author, but an opening post that scores so much speaks for them.
NEAR_ADVERT_SCORE = 0.3


class Scored(NamedTuple):
    score: float
    post: int
    thread: int
    opens: bool
    role: str
    identity: str


def scored_posts(accounts: list[int]) -> defaultdict[int, list[Scored]]:
    """The posts of each account that may be about hosting, the most like an offer first."""
    posts = Post.objects.filter(account__in=among(accounts)).exclude(role="")
    openings = Post.objects.filter(thread__in=posts.values("thread"), opens_thread=True)
    sales_threads = set(openings.filter(seller_score__gte=LEAST_PROVIDER_SCORE).values_list("thread", flat=True))
    relaying = _relaying_posts(posts)
    scored: defaultdict[int, list[Scored]] = defaultdict(list)
    fields = ("pk", "account", "thread", "thread__starter", "opens_thread", "role", "identity", "seller_score")
    for pk, account, thread, starter, opens, role, identity, score in posts.values_list(*fields):
        # A seller replies in a sales thread of their own, or in a thread where someone else asks.
        out_of_place = not opens and (thread in sales_threads) != (starter == account)
        scored[account].append(
            Scored(post_score(score, out_of_place or pk in relaying), pk, thread, opens, role, identity)
        )
    for ranked in scored.values():
        ranked.sort(key=lambda post: (-post.score, -post.post))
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
    # A seller who is back under a new name may make a plain offer with the old contact in a reply, too.
    doubtful = posts.filter(seller_score__gte=NOTEWORTHY_SCORE, seller_score__lt=PLAIN_ADVERT_SCORE)
    contacts = Span.objects.filter(post__in=doubtful, region="", label__in=CONTACT_LABELS).exclude(
        details__has_key="disowned"
    )
    return set(
        contacts.filter(
            Exists(by_others), ~Exists(adverts.filter(post__account=OuterRef("post__account")))
        ).values_list("post", flat=True)
    )
