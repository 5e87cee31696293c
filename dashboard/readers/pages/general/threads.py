"""A set of bodies with the places of their authors and dates, and how well these make a thread."""

from collections.abc import Sequence
from typing import NamedTuple

from dashboard.readers.pages.general.bodies import Body
from dashboard.readers.pages.general.clues import Clues
from dashboard.readers.pages.general.slots import Slot, author_slot, date_slot, neighbourhood
from dashboard.readers.pages.outline import Box

# An author and a date that a lone post must have, lest any paragraph near a date be taken for one.
_SURE_AUTHOR, SURE_DATE = 0.33, 0.4


class Thread(NamedTuple):
    score: float
    bodies: list[Body]
    authors: Slot
    dates: Slot
    within: range


def weighed(clues: Clues, promise: float, bodies: list[Body], within: range, numbers: Sequence[int] = ()) -> Thread:
    around = [neighbourhood(clues, bodies, number, within) for number in numbers or range(len(bodies))]
    authors, dates = author_slot(clues, around), date_slot(clues, around)
    score = promise * (0.05 + 0.95 * min(1, authors.score / 0.7)) * (0.25 + 0.75 * min(1, dates.score / 0.75))
    return Thread(score, bodies, authors, dates, within)


def byline_count(thread: Thread) -> int:
    dated = thread.dates.filled.keys()
    return len(dated & thread.authors.filled.keys() if dated else thread.authors.filled)


def is_plausible(thread: Thread) -> bool:
    if len(thread.bodies) == 1:
        return thread.authors.score >= 0.2 and thread.dates.score >= SURE_DATE
    # Unlike boxes, of which few have a date, are alike by chance.
    if len({body.box.style.names for body in thread.bodies}) > 1 and 0 < thread.dates.score < 0.5:
        return False
    return thread.authors.score >= 0.55 or (thread.dates.score >= SURE_DATE and thread.authors.score >= 0.1)


def is_sure(thread: Thread) -> bool:
    return thread.authors.score >= _SURE_AUTHOR and thread.dates.score >= SURE_DATE


def extent_of(thread: Thread) -> range:
    """The leaves of its posts, with their bylines."""
    used = [one.at for slot in (thread.authors, thread.dates) for one in slot.filled.values()]
    signed = {*thread.authors.filled, *thread.dates.filled}
    first, last = frame_of(thread, min(signed)), frame_of(thread, max(signed))
    return range(min(first.start, *used), max(last.end, *(at + 1 for at in used)))


def frame_of(thread: Thread, number: int) -> Box:
    """The smallest box around a body and its byline that holds no other body."""
    bodies, box = thread.bodies, thread.bodies[number].box
    used = [slot.filled[number].at for slot in (thread.authors, thread.dates) if number in slot.filled]
    floor = bodies[number - 1].end if number else thread.within.start
    ceiling = bodies[number + 1].start if number + 1 < len(bodies) else thread.within.stop
    while (parent := box.parent) and floor <= parent.start and parent.end <= ceiling:
        wraps = (parent.start, parent.end) == (box.start, box.end)
        if not (wraps or 0 < number < len(bodies) - 1 or any(not box.start <= at < box.end for at in used)):
            break
        box = parent
    return box
