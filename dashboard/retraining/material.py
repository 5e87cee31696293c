"""What a retraining starts from, learns from and is tested on."""

from typing import NamedTuple

from dashboard.bulk import batches
from dashboard.correcting.lessons import lessons
from dashboard.lexicon.terms import words_of
from dashboard.models import Case, ModelVersion, Post, Retraining, Verdict
from dashboard.post_scores import scored_posts
from dashboard.versions.lineage import Lineage
from dashboard.versions.serving import active_model, shipped_model
from extraction.spans import LABELS
from extraction.taggers.store import load_model
from extraction.training.gate import hold_out
from extraction.training.labelled import Labelled

# No post of an account that is no provider is an offer. Of a provider's, only the likeliest surely is.
_POSTS_OF_A_VERDICT = {False: 5, True: 1}


class Material(NamedTuple):
    active: ModelVersion
    base: ModelVersion
    edits: list[str]
    verdicts: list[int]
    taught: list[Labelled]
    # False when the base has learned it all, or there is none.
    trains_tagger: bool
    held: list[Labelled]
    ruled: list[tuple[Post, bool]]


def standing_edits(case: Case) -> list[str]:
    """What teaches the tagger: edits of spans, and spellings added to the lexicon."""
    edits = case.edits.filter(undoes=None, undoing=None).order_by("pk").values_list("pk", flat=True)
    terms = case.terms.exclude(term="").order_by("pk").values_list("pk", "spelling")
    return [*(f"edit {pk}" for pk in edits), *(f"term {pk}" for pk, spelling in terms if words_of(spelling))]


def standing_verdicts(case: Case) -> list[int]:
    ruled = Verdict.objects.filter(account__case=case, account__ruled_provider__isnull=False)
    return sorted(dict(ruled.order_by("pk").values_list("account", "pk")).values())


def sellers_of(posts: list[Labelled]) -> list[str]:
    return sorted({post.example().group for post in posts})


def gather(case: Case) -> Material:
    active, lineage, verdicts = active_model(case), Lineage(), standing_verdicts(case)
    edits, known = [""], []
    while edits != (edits := standing_edits(case)):  # locking the case would keep its people waiting
        known = lessons(case)
    ancestors = list(lineage.of(active))
    records = {record.model_id: record for record in Retraining.objects.filter(model__in=ancestors).defer("changes")}
    own = {pk: record for pk, record in records.items() if record.case_id == case.pk}
    undone = {pk for pk, record in own.items() if not set(record.edits) <= set(edits)}
    base = next(model for model in ancestors if undone.isdisjoint(older.pk for older in lineage.of(model)))
    if not _can_go_on(base):
        base = shipped_model()
    reviewed = [lesson for lesson in known if not lesson.partial]
    learned = {seller for record in records.values() for seller in record.sellers}
    held_before = case.retrainings.exclude(model=None).order_by("pk").values_list("held_sellers", flat=True).last()
    held = set(hold_out(sellers_of(reviewed), learned, held_before or ()))
    taught = [lesson for lesson in known if lesson.example().group not in held]
    trains = bool(taught) and not (base.pk in own and own[base.pk].edits == edits)
    tests = [lesson for lesson in reviewed if lesson.example().group in held]
    return Material(active, base, edits, verdicts, taught, trains, tests, _ruled_posts(verdicts))


def _can_go_on(model: ModelVersion) -> bool:
    """Any other tagger would be fitted from nothing, and forget the data that it was made from. So would a network
    with other labels, as only the project's corpus is replayed."""
    if model.tagger not in ("cnn", "ensemble"):
        return False
    tagger = load_model(model.folder).tagger
    learners = {member.name for member in getattr(tagger, "members", [tagger])} - {"rules"}
    return learners == {"cnn"} and set(LABELS) <= set(tagger.labels)


def _ruled_posts(verdicts: list[int]) -> list[tuple[Post, bool]]:
    ruled = []
    for ids in batches(verdicts, 500):
        rulings = dict(Verdict.objects.filter(pk__in=ids).values_list("account", "is_provider"))
        sells = {
            scored.post: bool(rulings[account])
            for account, ranked in scored_posts(list(rulings)).items()
            for scored in ranked[: _POSTS_OF_A_VERDICT[bool(rulings[account])]]
        }
        posts = Post.objects.filter(pk__in=sells).select_related("thread", "account").order_by("pk")
        ruled += [(post, sells[post.pk]) for post in posts]
    return ruled
