"""Runs the extractor over stored posts: the cheap pass over all, the full ensemble over those that matter."""

from operator import or_

from django.db import transaction
from django.db.models import Q, QuerySet

from dashboard.bulk import among, update_rows
from dashboard.lexicon.terms import CaseTerms
from dashboard.models import Account, Case, Post
from dashboard.profiles import profile_accounts
from dashboard.providers import decide_accounts
from dashboard.readings import find_spans
from dashboard.rows import attach, rows_of
from dashboard.search.entries import index_waiting
from dashboard.span_store import replace_spans
from dashboard.versions.serving import active_model, judges_of
from extraction.extractor import AUTHOR_TAGGER
from extraction.sellers.relevance import LEAST_RELEVANCE, relevance
from extraction.sellers.roles import Speech, judge_role
from extraction.spans import Span
from extraction.text.readable import blank_regions, region_at

Depth = Post.Depth
OVERTAKEN = Q(stale__gt=0) & ~Q(depth=Depth.UNREAD)
_COLUMNS = "thread_id account_id identity digest opens_thread raw cleaned markup depth model_id stale".split()


def read_new_posts(case: Case, ids: list[int]) -> None:
    """Indexing mostly writes, and writers take turns. Done here, it leaves the other processes something to do."""
    _Pass(case, Post.objects.filter(pk__in=among(ids), depth=Depth.UNREAD)).save("needs_decision")
    index_waiting(case, ids)


def shallow_posts(case: Case) -> QuerySet[Post]:
    """The providers' posts that the cheap pass turned away."""
    return Post.objects.filter(account__provider__case=case, depth=Depth.IDENTIFIERS)


def deepen_posts(case: Case, ids: list[int]) -> None:
    _Pass(case, Post.objects.filter(pk__in=among(ids), depth=Depth.IDENTIFIERS), in_full=True).save("needs_profile")


def outdated_posts(case: Case) -> QuerySet[Post]:
    """Those that another model read, or that terms or corrections have overtaken."""
    # Asked apart, each kind is found by an index.
    by_another, overtaken = (case.posts.filter(kind).values("pk") for kind in _outdated(case))
    return Post.objects.filter(pk__in=by_another.union(overtaken, all=True))


def _outdated(case: Case) -> tuple[Q, Q]:
    active = active_model(case).pk
    # No index answers "is not".
    return Q(depth=Depth.FULL) & (Q(model__lt=active) | Q(model__gt=active) | Q(model=None)), OVERTAKEN


def reread_posts(case: Case, ids: list[int]) -> None:
    """Spans, decisions and profiles change in one transaction, so no page cites a span that is gone."""
    reading = _Pass(case, Post.objects.filter(or_(*_outdated(case)), pk__in=among(ids)))
    with transaction.atomic():
        accounts = reading.save("needs_decision")
        decide_accounts(case, accounts)
        profile_accounts(case, accounts)


class _Pass:
    """Reads when it is made, outside any transaction."""

    def __init__(self, case: Case, posts: QuerySet[Post], in_full: bool = False) -> None:
        self.case = case
        self.posts = rows_of(posts.order_by("pk"), *_COLUMNS)
        attach(self.posts, "thread", "title")
        self.before = {(post.pk, post.depth, post.opens_thread, post.stale) for post in self.posts}
        model, terms = active_model(case), CaseTerms(case)
        relevant = {post.pk for post in self.posts if _is_relevant(post, terms)}
        for post in self.posts:
            deep = in_full or post.pk in relevant or post.depth == Depth.FULL
            post.depth, post.model_id, post.stale = Depth.FULL if deep else Depth.IDENTIFIERS, model.pk, 0
        attach([post for post in self.posts if post.depth == Depth.FULL], "account", "name")
        self.found = find_spans(case, self.posts, terms)
        for post in self.posts:
            post.role, post.seller_score = "", 0.0
            if post.pk in relevant:
                body, _, title = self.found[post.pk]
                post.role, post.seller_score = judge_role(speech_of(post, body, title), judges_of(model))

    @transaction.atomic
    def save(self, owing: str) -> list[int]:
        """Returns the accounts, on which it sets the flag `owing`."""
        self.case.lock()
        # Another run may have stored some of them meanwhile, or found that one does not open its thread after all.
        now = Post.objects.filter(pk__in=among(self.found)).values_list("pk", "depth", "opens_thread", "stale")
        unchanged = {row[0] for row in now if row in self.before}
        posts = [post for post in self.posts if post.pk in unchanged]
        replace_spans(self.case, posts, self.found)
        update_rows(posts, ["depth", "model", "stale", "role", "seller_score"])
        accounts = list({post.account_id for post in posts if post.account_id})
        Account.objects.filter(pk__in=among(accounts)).update(**{owing: True})
        return accounts


def _is_relevant(post: Post, terms: CaseTerms) -> bool:
    own_words = blank_regions(post.text, post.regions)
    return relevance(post.thread.title, own_words) >= LEAST_RELEVANCE or terms.names_a_service(own_words)


def speech_of(post: Post, body: list[Span], title: list[Span]) -> Speech:
    spans = [span for span in body if span.tagger != AUTHOR_TAGGER and not region_at(post.regions, span.start)]
    return Speech(blank_regions(post.text, post.regions), spans, post.thread.title, title, post.opens_thread)
