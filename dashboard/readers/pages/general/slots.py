"""The author and date of each body: the text that stands in the same place beside every one of them.

A place is the way from the body to the text through the tree. A post that has nothing there gets nothing: it is never
given what its neighbour has.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator
from typing import NamedTuple

from dashboard.readers.pages.body import BLOCKS
from dashboard.readers.pages.general.bodies import Body
from dashboard.readers.pages.general.clues import Clues
from dashboard.readers.pages.outline import Box
from extraction.text.tags import CELLS

REACH_BEFORE, REACH_AFTER = 70, 40
_FARTHEST = 14
_STRUCTURE = BLOCKS | CELLS


class Near(NamedTuple):
    at: int
    weight: float
    # By tags and class, and by block tags alone: a guest's name is no link, and some classes are random.
    places: tuple[Hashable, Hashable]


class Filling(NamedTuple):
    score: float
    value: str
    at: int


class Slot(NamedTuple):
    score: float
    # By the number of the body.
    filled: dict[int, Filling]


def neighbourhood(clues: Clues, bodies: list[Body], number: int, within: range) -> list[Near]:
    """The leaves that may belong to this post, the nearest part of the page first."""
    body = bodies[number]
    earlier = bodies[number - 1] if number else None
    later = bodies[number + 1] if number + 1 < len(bodies) else None
    floor, ceiling = earlier.end if earlier else within.start, later.start if later else within.stop
    steps: dict[Box, int] = {}
    above: Box | None = body.box
    while above and len(steps) < _FARTHEST:
        steps[above], above = len(steps), above.parent
    found = []
    for at in (
        *range(max(floor, body.start - REACH_BEFORE), body.start),
        *range(body.end, min(ceiling, body.end + REACH_AFTER)),
    ):
        leaf = clues.leaves[at]
        if not (clues.name(at)[0] or clues.dated[at]):
            continue
        box, branch, way, name = leaf.box, None, list[str](), ""
        while box not in steps and box.parent and len(way) < 2 * _FARTHEST:
            way.append(box.tag)
            name = name or (box.style.names[0] if box.style.names else "")
            box, branch = box.parent, box
        if box not in steps or (branch and ((branch.start < floor and earlier) or (branch.end > ceiling and later))):
            continue  # it lies in a neighbouring post
        after = at >= body.end
        shared = (earlier and box.start < floor) or (later and box.end > ceiling)
        edge = branch.start if branch else clues.outline.line_around(at).start
        weight = (0.8 if shared else 1) * (0.9 if after else 1)
        if len(bodies) < 3:
            # With little to line it up against, nearness has to tell.
            weight *= _nearness(clues, body, at, box, branch) / (1 + 0.02 * steps[box])
        start = steps[box], after
        places = (start, tuple(way), name), (start, tuple(tag for tag in way if tag in _STRUCTURE))
        found.append((abs(edge - body.start), Near(at, weight, places)))
    return [near for _, near in sorted(found, key=lambda pair: pair[0])]


def _nearness(clues: Clues, body: Body, at: int, common: Box, branch: Box | None) -> float:
    start, end = (
        (body.end, branch.end if branch else at) if at >= body.end else (branch.start if branch else at, body.start)
    )
    # A byline belongs to the sentences that are closer to it.
    rival, own = clues.sentences[end] - clues.sentences[start], clues.prose[body.end] - clues.prose[body.start]
    others = min(common.end - common.start - (body.end - body.start), 2 * (end - start))
    return (own + 20) / (own + 20 + 3 * rival) / (1 + (others / 100) ** 2) * (1 if common.parent else 0.6)


def author_slot(clues: Clues, around: list[list[Near]]) -> Slot:
    slots = _slots([[(near, *clues.name(near.at)) for near in nears] for nears in around])
    return _best(slots, {place: _as_authors(clues, filled) / len(around) for place, filled in slots.items()})


def date_slot(clues: Clues, around: list[list[Near]]) -> Slot:
    slots = _slots([[(near, *clues.date(near.at)) for near in nears] for nears in around])
    scores = {}
    for place, filled in slots.items():
        # The day on which a member joined is the same in each of their posts.
        variety = len({one.value for one in filled.values()}) / len(filled)
        scores[place] = sum(one.score for one in filled.values()) * (0.8 + 0.2 * variety) / len(around)
    return _best(slots, scores)


def _slots(around: list[list[tuple[Near, float, str]]]) -> dict[Hashable, dict[int, Filling]]:
    slots: defaultdict[Hashable, dict[int, Filling]] = defaultdict(dict)
    for number, nears in enumerate(around):
        seen: Counter[Hashable] = Counter()
        first = min((near.at for near, score, _ in nears if score), default=0)
        for near, score, value in nears:
            for place in near.places if score else ():
                seen[place] += 1
                # A name comes before the rank and the town under it.
                slots[place, seen[place]][number] = Filling(
                    (score + 0.06 * (near.at == first)) * near.weight, value, near.at
                )
    return slots


def _as_authors(clues: Clues, filled: dict[int, Filling]) -> float:
    total = sum(one.score for one in filled.values())
    if len(filled) == 1:
        return total
    names = {one.value for one in filled.values()}
    targets = {clues.leaves[one.at].box.href for one in filled.values()}
    if len(names) > 1:
        return total + len(filled) * (0.1 + 0.1 * len(names) / len(filled))
    # One word that leads to several places is a button. One that stays plain is a label or a rank.
    return total * (0.1 if len(targets) > 1 else 0.9 if total > 0.45 * len(filled) else 0.4)


def _best(slots: dict[Hashable, dict[int, Filling]], scores: dict[Hashable, float]) -> Slot:
    if not scores:
        return Slot(0, {})
    best = max(scores, key=scores.__getitem__)
    filled = dict(slots[best])
    for other in _agreeing(slots, slots[best]):
        filled = other | filled
    return Slot(scores[best], filled)


def _agreeing(slots: dict[Hashable, dict[int, Filling]], best: dict[int, Filling]) -> Iterator[dict[int, Filling]]:
    """Other descriptions of the same place, which may fit the posts that the best one misses."""
    for filled in slots.values():
        if len(filled) > len(best) and all(
            number in filled and filled[number].at == one.at for number, one in best.items()
        ):
            yield filled
