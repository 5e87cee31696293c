"""Sets of like boxes that might be the bodies of a page's posts."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterator
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from dashboard.readers.pages.general.clues import Clues
from dashboard.readers.pages.outline import ASIDE, MARGIN, QUOTE, SIGNATURE, Box

_HOLDERS = frozenset("div td p span article section blockquote li dd font pre main tr table ul".split())
_LEAST_PROMISE = 0.5
_BODY_CLASS = re.compile(r"body|content|te?xt|message|msg|cooked|entry|(?<![\w-])(?:post|comment|md)(?![\w-])|beitrag")
_OTHER_CLASS = re.compile(r"author|user-?(?!content|text)|profile|poster|meta|head|foot|title|subject|tool|info|date")


class Body(NamedTuple):
    """The leaves from `start` up to `end`: all of a box, or what is left of it between a header and a footer."""

    box: Box
    start: int
    end: int


class Candidate(NamedTuple):
    # The most that it can score, which it does if every body has a sure author and date.
    promise: float
    bodies: list[Body]


def candidates(clues: Clues, lists: list[Box]) -> list[Candidate]:
    """The most promising first. None lies in the rows of `lists`, or is mostly made of them."""
    in_list = [False] * len(clues.leaves)
    for row in lists:
        in_list[row.start : row.end] = [True] * (row.end - row.start)
    listed = [0, *accumulate(in_list)]
    groups: defaultdict[Hashable, list[Box]] = defaultdict(list)
    for box in clues.outline.boxes:
        if (
            box.parent
            and _may_be_body(clues, box, box.parent)
            and 2 * (listed[box.end] - listed[box.start]) <= box.end - box.start
        ):
            for key in _keys(clues, box, box.parent):
                groups[key, box.zone & ASIDE].append(box)
    found = []
    for boxes in dict.fromkeys(map(tuple, groups.values())):
        bodies = _apart(boxes)
        if (promise := _promise(clues, bodies)) < _LEAST_PROMISE:
            continue
        found.append(Candidate(promise, bodies))
        if promise > 2 and sum(clues.labels[end] - clues.labels[start] >= 1 for _, start, end in bodies) >= 0.8 * len(
            bodies
        ):
            inner = sorted(filter(None, (_inside(clues, box) for box in boxes)), key=lambda body: body.start)
            if len(inner) >= 0.8 * len(boxes):
                found.append(Candidate(0.8 * _promise(clues, inner), inner))
    return sorted(found, key=lambda candidate: (-candidate.promise, len(candidate.bodies)))


def _may_be_body(clues: Clues, box: Box, parent: Box) -> bool:
    if not (box.tag in _HOLDERS or "-" in box.tag) or box.zone & SIGNATURE or parent.zone & QUOTE:
        return False
    # A post may be a picture and nothing else, but most small things without prose are menus and buttons.
    has_prose = clues.prose[box.end] - clues.prose[box.start] > 1.5
    return has_prose or box.tag in ("div", "td", "p", "dd") or likeness(box.style.hints) > 1


def _keys(clues: Clues, box: Box, parent: Box) -> Iterator[Hashable]:
    """Ways of being alike: by class at any depth, as nested replies are, or by place alone, as in bare tables."""
    names = box.style.names
    yield box.path, names
    yield box.path, box.place, parent.place, 0
    yield box.path, box.place, parent.style.names[:1]
    # Rows of bylines, texts and buttons may take turns.
    if box.start < box.end:
        linked = clues.leaves[box.start].box.link and clues.leaves[box.end - 1].box.link
        yield (
            box.path,
            box.place,
            len(parent.children),
            bool(linked and clues.repeated[box.start]),
            clues.dated[box.start],
        )
    for name in names[:6]:
        yield box.tag, name
    if not names and parent.style.names:
        yield box.tag, box.place, parent.style.names[0]


def _apart(boxes: tuple[Box, ...]) -> list[Body]:
    """Without those that lie within another."""
    bodies: list[Body] = []
    for box in boxes:
        if not bodies or box.start >= bodies[-1].end:
            bodies.append(Body(box, box.start, box.end))
    return bodies


def _promise(clues: Clues, bodies: list[Body]) -> float:
    total = 0.0
    for box, start, end in bodies:
        if prose := clues.prose[end] - clues.prose[start]:
            labels = (clues.labels[end] - clues.labels[start]) / (1 + prose / 400)
            zone = 0.2 if box.zone & ASIDE else 0.3 if box.zone & MARGIN else 0.5 if box.zone & QUOTE else 1
            # A time of day in it is most likely a post's, so it holds a byline as well as a text.
            zone /= 1 + 0.5 * min(3, clues.stamps[end] - clues.stamps[start])
            # The root lets many short posts outweigh one long notice.
            total += prose**0.5 * zone * likeness(box.style.hints) / (1 + 0.12 * labels)
    return total * (0.7 if len(bodies) == 1 else 1)


@lru_cache(maxsize=4096)
def likeness(hints: str) -> float:
    """How much its class says "the text of a post"."""
    return (1.25 if _BODY_CLASS.search(hints) else 1) * (0.6 if _OTHER_CLASS.search(hints) else 1)


def _inside(clues: Clues, box: Box) -> Body | None:
    """For a post whose text has no box of its own: what follows its byline."""
    leaves, start, end = clues.leaves, box.start, box.end
    # Replies nested in it are no part of it.
    for child in box.children:
        if any(
            inner.tag == box.tag and inner.style.names[:1] == box.style.names[:1] != ()
            for inner in [child, *child.children[:1]]
        ):
            end = min(end, child.start)
    dated = next((at for at in range(start, min(end, start + 12)) if clues.dated[at]), None)
    if dated is not None and clues.prose[dated] - clues.prose[start] < 100:
        start = _past(clues, box, dated)
        while start < end - 1 and (clues.name(start)[0] > 0.45 or clues.labels[start + 1] > clues.labels[start]):
            start = _past(clues, box, start)
    elif end > start and clues.dated[end - 1]:
        end = clues.outline.line_around(end - 1).start
    else:
        return None
    while end > start + 1 and clues.repeated[end - 1] and leaves[end - 1].box.link:
        end -= 1
    # With further bylines in it, it is several posts that nothing sets apart, and they are not all this author's.
    timed = (at for at in range(max(start, 1), min(end, start + 200)) if clues.dated[at] and ":" in leaves[at].text)
    if any(leaves[at - 1].line == leaves[at].line and clues.name(at - 1)[0] > 0.3 for at in timed):
        return None
    cut = any(child.start < border < child.end for child in box.children for border in (start, end))
    return None if cut or start >= end else Body(box, start, end)


def _past(clues: Clues, box: Box, at: int) -> int:
    """The first leaf after this one's line and after the child of the box that holds it."""
    child = next((child for child in box.children if child.start <= at < child.end), None)
    return max(clues.outline.line_around(at).stop, child.end if child else 0)


def tightened(clues: Clues, bodies: list[Body]) -> list[Body]:
    """Steps into a child that every body has, while that sheds only a subject, buttons, a signature or the like."""
    while all(body.start == body.box.start and body.end == body.box.end for body in bodies):
        for kind in dict.fromkeys((child.tag, child.style.names[:1]) for child in bodies[0].box.children[:20]):
            alike = [[one for one in body.box.children if (one.tag, one.style.names[:1]) == kind] for body in bodies]
            if all(len(one) == 1 for one in alike) and _holds_the_text(
                clues, bodies, inner := [one for [one] in alike]
            ):
                bodies = [Body(box, box.start, box.end) for box in inner]
                break
        else:
            break
    return bodies


def _holds_the_text(clues: Clues, bodies: list[Body], inner: list[Box]) -> bool:
    if inner[0].tag not in _HOLDERS or inner[0].zone & (QUOTE | SIGNATURE):
        return False
    named = likeness(inner[0].style.hints) > 1
    kept = shed = 0.0
    for body, box in zip(bodies, inner, strict=True):
        kept += clues.prose[box.end] - clues.prose[box.start]
        for at in (*range(body.start, box.start), *range(box.end, body.end)):
            leaf = clues.leaves[at]
            if leaf.box.zone & QUOTE or (leaf.box is body.box and not clues.repeated[at] and len(leaf.text) > 2):
                return False
            if not (named or clues.repeated[at] or clues.dated[at] or leaf.box.zone & SIGNATURE):
                return False
            shed += clues.prose[at + 1] - clues.prose[at]
    return kept > shed
