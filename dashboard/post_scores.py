"""A post's seller score in the light of its thread, and of whose contacts it carries."""

from collections import defaultdict
from typing import NamedTuple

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
    fields = ("pk", "account", "thread", "thread__starter", "opens_thread", "role", "identity", "seller_score")
    posts = list(Post.objects.filter(account__in=among(accounts)).exclude(role="").values_list(*fields))
    openings = Post.objects.filter(thread__in=among({row[2] for row in posts}), opens_thread=True)
    sales_threads = set(openings.filter(seller_score__gte=LEAST_PROVIDER_SCORE).values_list("thread", flat=True))
    # A seller who is back under a new name may make a plain offer with the old contact in a reply, too.
    relaying = _relaying_posts([pk for pk, *_, score in posts if NOTEWORTHY_SCORE <= score < PLAIN_ADVERT_SCORE])
    scored: defaultdict[int, list[Scored]] = defaultdict(list)
    for pk, account, thread, starter, opens, role, identity, score in posts:
        # A seller replies in a sales thread of their own, or in a thread where someone else asks.
        out_of_place = not opens and (thread in sales_threads) != (starter == account)
        scored[account].append(
            Scored(post_score(score, out_of_place or pk in relaying), pk, thread, opens, role, identity)
        )
    for ranked in scored.values():
        ranked.sort(key=lambda post: (-post.score, -post.post))
    return scored


def _relaying_posts(posts: list[int]) -> set[int]:
    """Those that pass on a contact from someone else's advert."""
    own_words = Span.objects.filter(region="").exclude(details__has_key="disowned")
    contacts = own_words.filter(post__in=among(posts), label__in=CONTACT_LABELS).exclude(identifier=None)
    given = list(contacts.values_list("post", "post__account", "identifier", "post__account__source"))
    adverts = own_words.filter(
        identifier__in=among({row[2] for row in given}),
        post__opens_thread=True,
        post__seller_score__gte=PLAIN_ADVERT_SCORE,
    )
    advertisers: defaultdict[tuple[int, int], set[int]] = defaultdict(set)
    for account, identifier, source in adverts.values_list("post__account", "identifier", "post__account__source"):
        advertisers[identifier, source].add(account)
    return {
        post
        for post, account, identifier, source in given
        if (accounts := advertisers[identifier, source]) and account not in accounts
    }
