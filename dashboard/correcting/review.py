"""The review queue of a case."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import islice

from django.db.models import Exists, OuterRef, QuerySet

from dashboard.models import Case, Correction, Post, Span
from extraction.spans import Span as Found
from extraction.training.picking import Candidate, Pick, pick_for_review

# The database names the most doubtful posts, and only a shortlist of them is read. A long one counts by its start.
_LOOKED_AT, _SHORTLIST, _BY_ONE_ACCOUNT = 3000, 40, 2
_REVIEWED_REMEMBERED = 150
_CHARACTERS = 4000


def standing_reviews(case: Case) -> QuerySet[Correction]:
    return Correction.objects.filter(edit__case=case, completes=True, edit__undoing=None)


def review_queue(case: Case, posts: QuerySet[Post], label: str, length: int) -> list[tuple[Post, Pick]]:
    completing = standing_reviews(case)
    latest = completing.order_by("-pk").values_list("post", flat=True)[:_REVIEWED_REMEMBERED]
    reviewed = [_candidate(post) for post in Post.objects.filter(pk__in=list(latest))]
    doubtful = posts.filter(doubt__gt=0, superseded=False).exclude(digest__in=completing.values("post__digest"))
    if label:
        doubtful = doubtful.filter(Exists(Span.objects.filter(post=OuterRef("pk"), label=label)))
    ids = _shortlist(doubtful.order_by("-doubt", "pk").values_list("pk", "account", "digest")[:_LOOKED_AT])
    shortlist = list(Post.objects.filter(pk__in=ids).select_related("thread", "account").order_by("pk"))
    spans: defaultdict[int, list[Found]] = defaultdict(list)
    rows = Span.objects.filter(post__in=ids, part=Span.Part.BODY, end__lte=_CHARACTERS)
    for row in rows.values_list("post", "start", "end", "label", "confidence"):
        spans[row[0]].append(Found(*row[1:]))
    picks = pick_for_review([_candidate(post, spans[post.pk]) for post in shortlist], reviewed, label)
    return [(shortlist[pick.number], pick) for pick in islice(picks, length)]


def _shortlist(rows: Iterable[tuple[int, int | None, str]]) -> list[int]:
    """Reposts count once, and a seller's many bumps do not crowd out other sellers."""
    taken, by_text = Counter[int | None](), dict[str, tuple[int, int]]()
    for pk, account, digest in rows:
        if digest not in by_text:
            by_text[digest] = (taken[account] // _BY_ONE_ACCOUNT if account else 0, pk)
            taken[account] += 1
    return [pk for _, pk in sorted(by_text.values(), key=lambda turn: turn[0])[:_SHORTLIST]]


def _candidate(post: Post, spans: Iterable[Found] = ()) -> Candidate:
    return Candidate(post.text[:_CHARACTERS], str(post.account_id or post.identity), list(spans))
