"""Sets the candidate against the active model: for the gate, and for a person to look at."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from dashboard.models import Case, Post
from dashboard.retraining.contender import Contender
from dashboard.retraining.material import Material
from dashboard.retraining.reporting import Reporter
from extraction.sellers.roles import SELLER
from extraction.spans import LABELS, Span
from extraction.training import gate
from extraction.training.corpus import split_corpus
from extraction.training.role_posts import RolePost
from extraction.training.usage import compare_usage

_POSTS_TRIED, _CHANGES_KEPT, _LINES_OF_A_POST = 80, 24, 2
_CONTEXT = 100
_NOTABLE_MOVE = 0.15

Pair = tuple[Contender, Contender]


def comparisons(
    pair: Pair, material: Material, sample: Sequence[Post], roles: Sequence[RolePost], reporter: Reporter
) -> dict[str, gate.Comparison]:
    found, corpus = {}, split_corpus()
    if held := material.held:
        examples = [lesson.example() for lesson in held]
        texts = [(example.document.text, example.group.partition("/")[2]) for example in examples]
        read = [[one.read_in_case(*text) for one in pair] for text in reporter.over(texts, "reviewed")]
        found[gate.REVIEWED] = _compare([(one.spans, one.group) for one in examples], read)
    examples = [post.example() for post in corpus.checked]
    # The corpus knows nothing of a case's own labels and terms.
    read = [
        gate.only([one.read(example.document.text) for one in pair], LABELS)
        for example in reporter.over(examples, "corpus")
    ]
    found[gate.CORPUS] = _compare([(one.spans, one.group) for one in examples], read)
    corrected = [lesson.example().document.text for lesson in [*held, *material.taught[-_POSTS_TRIED:]]]
    in_case = list(dict.fromkeys([*corrected, *(post.text for post in sample)]))
    read = [[one.read(text) for one in pair] for text in reporter.over(in_case, "usage")]
    before, after = [both[0] for both in read], [both[1] for both in read]
    found[gate.USAGE] = compare_usage([*corpus.replayed, *corpus.checked], in_case, before, after)
    scores = [[one.seller_score(post) for one in pair] for post in reporter.over(roles, "roles")]
    found[gate.ROLES] = gate.compare_sellers([post.role == SELLER for post in roles], *zip(*scores, strict=True))
    return found


def _compare(labelled: list[tuple[list[Span], str]], read: Sequence[Sequence[Sequence[Span]]]) -> gate.Comparison:
    gold, groups = zip(*labelled, strict=True)
    before, after = zip(*read, strict=True)
    return gate.compare(gold, before, after, groups)


def sample_of(case: Case) -> list[Post]:
    """Offers first. The order of digests is random and steady."""
    posts = case.posts.exclude(role="").filter(superseded=False).select_related("thread", "account")
    return list({post.digest: post for post in posts.order_by("-is_offer", "digest")[:_POSTS_TRIED]}.values())


def changes(pair: Pair, sample: Sequence[Post], reporter: Reporter) -> list[dict[str, Any]]:
    """The lines that the two read differently."""
    found: list[dict[str, Any]] = []
    for post in reporter.over(sample, "changes"):
        named = {"post": post.pk, "citation": post.citation, "author": post.account.name if post.account else ""}
        before, after = scores = [one.seller_score(post) for one in pair]
        if abs(after - before) >= _NOTABLE_MOVE:
            found.insert(0, named | {"text": post.text[: 2 * _CONTEXT], "scores": scores})
        lines = _changed_lines(post.text, [one.read_in_case(post.text) for one in pair])
        found += [named | line for line in islice(lines, _LINES_OF_A_POST)]
    return list({change["text"]: change for change in found}.values())[:_CHANGES_KEPT]


def _changed_lines(text: str, sides: list[list[Span]]) -> Iterator[dict[str, Any]]:
    before, after = ({(span.start, span.end, span.label) for span in spans} for spans in sides)
    last = 0
    for start, end, _ in sorted(before ^ after):
        if end <= last:
            continue
        first = max(text.rfind("\n", 0, start) + 1, start - _CONTEXT)
        last = min(f"{text}\n".find("\n", end), end + _CONTEXT)
        marks = [
            [
                [span.start - first, span.end - first, span.label, (span.start, span.end, span.label) not in other]
                for span in spans
                if first <= span.start and span.end <= last
            ]
            for spans, other in zip(sides, (after, before), strict=True)
        ]
        yield {"text": text[first:last], "marks": marks}
