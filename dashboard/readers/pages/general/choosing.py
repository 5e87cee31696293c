"""Chooses the sets of bodies whose members best have prose, an author and a date."""

import re
from itertools import islice

from dashboard.readers.pages.general.bodies import Body, Candidate, candidates, likeness
from dashboard.readers.pages.general.clues import Clues
from dashboard.readers.pages.general.lists import listed_threads
from dashboard.readers.pages.general.sides import is_side_column, runs_backwards, sure_title, title_column
from dashboard.readers.pages.general.slots import REACH_AFTER, REACH_BEFORE
from dashboard.readers.pages.general.threads import (
    SURE_DATE,
    Thread,
    byline_count,
    extent_of,
    is_plausible,
    is_sure,
    weighed,
)
from dashboard.readers.pages.outline import ASIDE, BOLD, MARGIN, Box

_MOST_TRIED = 60
_SAMPLE = 6


def choose_threads(clues: Clues) -> list[Thread]:
    """In the order of the page."""
    lists = listed_threads(clues)
    title = sure_title(clues.outline)
    for box in [*lists, *filter(None, [title])]:
        clues.disregard(box)
    found = candidates(clues, lists)
    if not (main := _best(clues, found, range(len(clues.leaves)))):
        return []
    found = [one for one in found if not _is_in(one.bodies, MARGIN | ASIDE)]
    if title and (titled := _under_title(clues, found, main, title)):
        return [titled]
    main = _rival(clues, found, main) or _parted(clues, main) or main
    # An opening post may be marked up unlike its replies, and either may have been found first.
    earlier = _best(clues, found, range(extent_of(main).start), lone=True)
    later = _best(clues, found, range(extent_of(main).stop, len(clues.leaves))) if len(main.bodies) == 1 else None
    threads = [one for one in (earlier, main, later) if one and (one is main or is_sure(one))]
    if earlier and earlier is threads[0] and _is_heading(clues, earlier, main):
        del threads[0]
    return threads


def _under_title(clues: Clues, found: list[Candidate], main: Thread, title: Box) -> Thread | None:
    """The posts under the title, if those found first cannot be replies: above it, older, or in a side column."""
    if not (columns := title_column(title, extent_of(main))):
        return None
    column, other = columns
    thread = _best(clues, found, range(column.start, column.end))
    if not thread or not thread.dates.filled or byline_count(thread) < len(thread.bodies):
        return None
    if len(thread.bodies) == 1 and _is_heading(clues, thread, main):
        return None
    opened = thread.dates.filled[min(thread.dates.filled)].value
    older = bool(main.dates.filled) and all(runs_backwards([opened, date.value]) for date in main.dates.filled.values())
    return thread if other.start < column.start or older or is_side_column(other) else None


def _rival(clues: Clues, found: list[Candidate], main: Thread) -> Thread | None:
    """A short thread may have less prose than the column of latest posts beside it."""
    if not (aside := _is_in(main.bodies, ASIDE)):
        if not _is_newest_first(main):
            return None
        found = [one for one in found if len(one.bodies) > 1]
    extent = extent_of(main)
    for within in (range(extent.start), range(extent.stop, len(clues.leaves))):
        rival = _best(clues, found, within)
        if (
            rival
            and byline_count(rival) == len(rival.bodies)
            and not _is_newest_first(rival)
            and (aside or is_sure(rival))
        ):
            return rival
    return None


def _is_newest_first(thread: Thread) -> bool:
    return runs_backwards(date.value for _, date in sorted(thread.dates.filled.items()))


def _parted(clues: Clues, main: Thread) -> Thread | None:
    """An opening post and its only reply may have like texts under unlike bylines. Then this is the first alone."""
    if len(main.bodies) != 2 or len(main.authors.filled) != 1:
        return None
    first, second = main.bodies
    opener = weighed(clues, main.score, [first], range(second.start))
    reply = weighed(clues, main.score, [second], range(first.end, len(clues.leaves)))
    return opener if is_sure(opener) and is_sure(reply) and extent_of(opener).stop <= extent_of(reply).start else None


def _best(clues: Clues, found: list[Candidate], within: range, lone: bool = False) -> Thread | None:
    best, tried = None, 0
    # Beside the posts that were found first, only one with a date counts.
    if len(within) < len(clues.leaves) and not any(clues.date(at)[0] >= SURE_DATE for at in within):
        return None
    for promise, bodies in found:
        if bodies[0].start < within.start or bodies[-1].end > within.stop or (lone and len(bodies) > 1):
            continue
        if best and promise <= best.score:
            break
        nearby = range(max(within.start, bodies[0].start - REACH_BEFORE), min(within.stop, bodies[0].end + REACH_AFTER))
        if len(bodies) == 1 and not any(
            clues.dated[nearby.start : bodies[0].start] + clues.dated[bodies[0].end : nearby.stop]
        ):
            continue
        if (tried := tried + 1) > (_MOST_TRIED // 5 if lone else _MOST_TRIED):
            break
        # A sample rules most sets out, but it may hit only first paragraphs, which have a byline above them.
        sample = sorted({step * (len(bodies) - 1) // (_SAMPLE - 1) for step in range(_SAMPLE)})
        thread, least = weighed(clues, promise, bodies, within, sample), best.score if best else 0
        if len(sample) < len(bodies) and thread.score > least and is_plausible(thread):
            thread = weighed(clues, promise, bodies, within)
        if thread.score > least and is_plausible(thread):
            best = thread
    return _widened(clues, found, best) if best and not lone else best


def _widened(clues: Clues, found: list[Candidate], best: Thread) -> Thread:
    """The surest set may lack some posts, such as a moderator's or a guest's. One that adds them is better."""
    chosen = set(best.bodies)
    wider = (one for one in found if len(one.bodies) > len(chosen) and chosen.issubset(one.bodies))
    for promise, bodies in islice(wider, 4):
        if bodies[0].start >= best.within.start and bodies[-1].end <= best.within.stop:
            thread = weighed(clues, promise, bodies, best.within)
            if byline_count(thread) > max(byline_count(best), 0.7 * len(bodies)):
                best = thread
    return best


def _is_in(bodies: list[Body], zone: int) -> bool:
    return bool(bodies[0].box.zone & zone)


def _is_heading(clues: Clues, opener: Thread, main: Thread) -> bool:
    """Above the posts stands the thread's title, with the name of whoever started it and when."""
    body, author, first = opener.bodies[0], opener.authors.filled[0], main.authors.filled.get(0)
    plain = [leaf for leaf in clues.leaves[body.start : body.end] if not (leaf.box.link or leaf.box.zone & BOLD)]
    length = sum(len(leaf.text) for leaf in plain)
    days = {_day(thread.dates.filled[0].value) if 0 in thread.dates.filled else "" for thread in (opener, main)}
    if first and first.value == author.value and len(days) == 1 and length < 200:
        return True
    return length < (10 if likeness(body.box.style.hints) > 1 else 40)


def _day(written: str) -> str:
    return re.sub(r"\W*(?:at|T|в)?\W*\d\d?:\d\d.*", "", written)
