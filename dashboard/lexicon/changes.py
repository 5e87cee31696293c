"""Changes a case's lexicon, and brings the posts that it touches up to date."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db import transaction
from django.db.models import F, Max

from dashboard.bulk import batches
from dashboard.lexicon.terms import ABUSE, ONLY_NAMES, CaseTerms, word_forms, words_of
from dashboard.models import Case, Job, Post, Span, Term
from dashboard.search.mentions import posts_that_may_say
from dashboard.tagging import OVERTAKEN, outdated_posts, reread_posts, shallow_posts
from extraction.errors import InputError

MOST_TERMS = 2000
# So many posts are brought up to date before the answer. A job does the rest.
AT_ONCE = 40


class Changed(NamedTuple):
    entries: int
    posts: int
    # To be dispatched, when there is one.
    job: Job | None


def change_terms(case: Case, added: Sequence[Term] = (), removed: Sequence[Term] = ()) -> Changed:
    """An added entry replaces the one that says something else of the same words and label."""
    # The search is slow, so it holds no lock. The posts that arrive meanwhile are all taken to match.
    newest = case.posts.aggregate(pk=Max("pk"))["pk"] or 0
    affected = {pk for term in (*added, *removed) for pk in _saying(case, term)}
    with transaction.atomic():
        case.lock()
        new, gone = _store(case, added, removed)
        if not (changed := new or gone):
            raise InputError("The lexicon says so already.")
        affected.update(case.posts.filter(pk__gt=newest).values_list("pk", flat=True))
        affected.update(pk for term in (*new, *gone) if not words_of(term.spelling) for pk in _stating(case, term))
        # Unread posts too: a worker that is reading one with the old terms then throws its reading away.
        for ids in batches(affected, 10_000):
            Post.objects.filter(pk__in=ids).update(stale=F("stale") + 1)
        if not affected:
            return Changed(len(changed), 0, None)
        job = Job.objects.create(case=case)
    first = case.posts.filter(OVERTAKEN).order_by("-is_offer", "-pk")[:AT_ONCE]
    reread_posts(case, list(first.values_list("pk", flat=True)))
    return Changed(len(changed), len(affected), job)


def _store(case: Case, added: Sequence[Term], removed: Sequence[Term]) -> tuple[list[Term], list[Term]]:
    """Returns the entries that are new, and those that are gone."""
    stored = list(case.terms.all())
    held = set(map(_statement, stored))
    new = {_subject(term): term for term in added if _statement(term) not in held}
    gone = [term for term in stored if term in removed or _subject(term) in new]
    if new and len(stored) - len(gone) + len(new) > MOST_TERMS:
        raise InputError(f"A case holds at most {MOST_TERMS:,} entries of its own. Remove some first.")
    case.terms.filter(pk__in=[term.pk for term in gone]).delete()
    return Term.objects.bulk_create(new.values()), gone


def _subject(term: Term) -> tuple[object, ...]:
    about = term.term if term.spelling == ABUSE else word_forms(words_of(term.spelling)) or term.spelling
    return term.label, about


def _statement(term: Term) -> tuple[object, ...]:
    return *_subject(term), term.term, term.spelling.startswith(ONLY_NAMES)


def _saying(case: Case, term: Term) -> list[int]:
    return list(posts_that_may_say(case, words_of(term.spelling).replace("-", " ")).values_list("pk", flat=True))


def _stating(case: Case, term: Term) -> list[int]:
    """The posts with a span of the term, and those that a worker may be giving one now."""
    names = {term.term, term.spelling[1:], CaseTerms(case).name(term.label, term.term)} - {""}
    spans = Span.objects.filter(post__case=case, label=term.label, value__in=names)
    unsettled = (case.posts.filter(depth=Post.Depth.UNREAD), shallow_posts(case), outdated_posts(case))
    return [
        *spans.values_list("post", flat=True),
        *(pk for posts in unsettled for pk in posts.values_list("pk", flat=True)),
    ]
