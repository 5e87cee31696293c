"""How an ensemble joins what its members found."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from statistics import fmean
from typing import NamedTuple

from extraction.spans import Span, by_start, fill_gaps

Proposals = dict[str, list[list[Span]]]


class Turn(NamedTuple):
    """Adds the spans that a quorum of the members found, where earlier turns have left room.

    It keeps to `labels`, where None is all, and leaves out those in `unless`. The members stand best first.
    """

    members: list[str]
    labels: list[str] | None = None
    quorum: int = 1
    unless: Sequence[str] = ()


def combine(proposals: Proposals, turns: Sequence[Turn]) -> list[list[Span]]:
    combined: list[list[Span]] = [[] for _ in next(iter(proposals.values()))]
    for turn in turns:
        posts = zip(*(proposals[member] for member in turn.members), strict=True)
        combined = [fill_gaps(kept, _agreed(found, turn)) for kept, found in zip(combined, posts, strict=True)]
    return combined


def _agreed(found: Sequence[list[Span]], turn: Turn) -> list[Span]:
    wanted = [
        span
        for spans in found
        for span in spans
        if (turn.labels is None or span.label in turn.labels) and span.label not in turn.unless
    ]
    if len(found) == 1:
        return wanted
    votes: defaultdict[tuple[int, int, str], list[Span]] = defaultdict(list)
    for span in wanted:
        votes[span.start, span.end, span.label].append(span)
    agreed, taken = [], set[int]()
    for same in sorted(votes.values(), key=len, reverse=True):
        place = range(same[0].start, same[0].end)
        if len(same) >= turn.quorum and taken.isdisjoint(place):
            taken.update(place)
            agreed.append(replace(same[0], confidence=round(fmean(span.confidence for span in same), 3)))
    return sorted(agreed, key=by_start)
