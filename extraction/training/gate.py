"""Decides whether a retrained model may take the active one's place without a person's say."""

import zlib
from collections.abc import Callable, Collection, Iterator, Sequence
from typing import NamedTuple, TypedDict

import numpy as np

from extraction.spans import Span
from extraction.training.intervals import Posts, difference_interval, paired_interval, posts_by_seller
from extraction.training.scoring import Interval, measures, score

BETTER, EQUAL, UNPROVEN, WORSE = "better", "equal", "unproven", "worse"
PASSING = (BETTER, EQUAL)
REVIEWED, CORPUS, USAGE, ROLES = "reviewed", "corpus", "usage", "roles"
ENOUGH_REVIEWED_SELLERS = 8
_HELD_EVERY = 4
_LEAST_SELLERS, _LEAST_SPANS = 3, 50
_LEAST_LABEL_SPANS = 10
# On the held-out sellers: a loss too small to count, and the largest that the interval may leave open.
_ROUNDING, _LARGEST_DOUBT = 0.002, 0.03
# The shipped model was fitted on the fixed samples, so any further training loses a little there.
_FIXED_TOLERANCE, _LABEL_TOLERANCE = 0.02, 0.05
_WHERE = {
    REVIEWED: "On the held-out sellers",
    CORPUS: "On the fixed part of the corpus",
    USAGE: "On this case's words that the corpus labels in one way",
    ROLES: "In finding sellers",
}


class Row(TypedDict):
    label: str
    gold: int
    before: float
    after: float
    # Of `after` less `before`.
    interval: Interval | None


class Comparison(TypedDict):
    posts: int
    sellers: int
    overall: Row
    labels: list[Row]


class Ruling(NamedTuple):
    outcome: str
    reasons: list[str]


def hold_out(reviewed: Collection[str], learned: Collection[str], held_before: Collection[str]) -> list[str]:
    """A quarter of the reviewed sellers, from those that neither model has learned. Who was held out stays so."""
    if len(reviewed) < ENOUGH_REVIEWED_SELLERS:
        return []
    unseen = set(reviewed).difference(learned)
    ranked = sorted(unseen, key=lambda seller: (seller not in held_before, zlib.crc32(seller.encode()), seller))
    return sorted(ranked[: max(_LEAST_SELLERS, len(reviewed) // _HELD_EVERY)])


def compare(gold: Posts, before: Posts, after: Posts, groups: Sequence[str]) -> Comparison:
    def row(label: str, *posts: Posts) -> Row:
        expected, old, new = posts
        was, now = (score(expected, found).micro for found in (old, new))
        interval = difference_interval(expected, new, old, groups)
        return Row(label=label, gold=was.gold, before=was.muc_f2, after=now.muc_f2, interval=interval)

    # Each label is scored alone, so a span that keeps its bounds under a wrong label earns it nothing.
    labels = [
        row(label, *(only(posts, [label]) for posts in (gold, before, after)))
        for label in sorted({span.label for spans in gold for span in spans})
    ]
    sellers = len(posts_by_seller(groups))
    return Comparison(posts=len(gold), sellers=sellers, overall=row("", gold, before, after), labels=labels)


def compare_sellers(sells: Sequence[bool], before: Sequence[float], after: Sequence[float]) -> Comparison:
    """F1 in which a post is taken for a seller's by its seller score, so that a few near 0.5 cannot sway the gate."""
    gold = np.array(sells, dtype=float)
    counts = np.array([[gold, found, gold * found, gold * found] for found in (after, before)]).transpose(2, 0, 1)
    now, was = measures(*counts.sum(axis=0).T)["exact_f1"].tolist()
    overall = Row(label="", gold=sum(sells), before=was, after=now, interval=paired_interval(counts, "exact_f1"))
    return Comparison(posts=len(sells), sellers=len(sells), overall=overall, labels=[])


def only(posts: Posts, labels: Collection[str]) -> list[list[Span]]:
    return [[span for span in spans if span.label in labels] for spans in posts]


def rule(comparisons: dict[str, Comparison], same_tagger: bool, name: Callable[[str], str] = str) -> Ruling:
    """Wrong corrections made consistently look right on the held-out sellers, so a loss anywhere stops a model."""
    if losses := [loss for part, compared in comparisons.items() for loss in _losses(part, compared, name)]:
        return Ruling(WORSE, losses)
    kept = "The tests against the corpus and of the seller judge find no real loss."
    if same_tagger:
        return Ruling(EQUAL, ["Only the seller judge has changed.", kept])
    held = comparisons.get(REVIEWED)
    if not held:
        lacking = (
            f"That takes fully reviewed posts of {ENOUGH_REVIEWED_SELLERS} sellers, some of them new to both models."
        )
        return Ruling(UNPROVEN, [f"No seller could be held out to test it. {lacking}", kept])
    overall = held["overall"]
    if not overall["interval"] or not _is_enough(held):
        needed = f"A test needs {_LEAST_SELLERS} held-out sellers and {_LEAST_SPANS} spans"
        return Ruling(UNPROVEN, [f"{needed}, and there are {held['sellers']} and {overall['gold']}.", kept])
    moved, least = _moved(REVIEWED, "the score", overall), overall["interval"][0]
    if _loss(overall) > _ROUNDING or least < -_LARGEST_DOUBT:
        return Ruling(UNPROVEN, [moved, "The sellers differ too much to rule out a loss. Review more of them.", kept])
    return Ruling(BETTER if least > 0 else EQUAL, [moved, kept])


def is_spoilt(row: Row) -> bool:
    return row["gold"] >= _LEAST_LABEL_SPANS and _loss(row) > _LABEL_TOLERANCE and _surely_lower(row)


def _losses(part: str, compared: Comparison, name: Callable[[str], str]) -> Iterator[str]:
    overall = compared["overall"]
    shown_worse = _is_enough(compared) and _loss(overall) > _ROUNDING and _surely_lower(overall)
    if {REVIEWED: shown_worse, USAGE: is_spoilt(overall)}.get(part, _loss(overall) > _FIXED_TOLERANCE):
        yield _moved(part, "the score", overall)
    yield from (_moved(part, f"“{name(row['label'])}”", row) for row in compared["labels"] if is_spoilt(row))


def _is_enough(compared: Comparison) -> bool:
    return compared["sellers"] >= _LEAST_SELLERS and compared["overall"]["gold"] >= _LEAST_SPANS


def _loss(row: Row) -> float:
    return row["before"] - row["after"]


def _surely_lower(row: Row) -> bool:
    return bool(row["interval"] and row["interval"][1] < 0)


def _moved(part: str, what: str, row: Row) -> str:
    before, after = f"{row['before']:.3f}", f"{row['after']:.3f}"
    change = (
        f"stays at {after}" if before == after else f"{'falls' if _loss(row) > 0 else 'rises'} from {before} to {after}"
    )
    return f"{_WHERE[part]}, {what} {change}."
