"""Chooses the set of bodies whose members best have prose, an author and a date."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from selectolax.lexbor import LexborNode

from dashboard.readers.pages.fields import id_in
from dashboard.readers.pages.general.bodies import Body, Candidate, candidates, likeness, tightened
from dashboard.readers.pages.general.clues import Clues
from dashboard.readers.pages.general.lists import listed_threads
from dashboard.readers.pages.general.sides import mark_sides, runs_backwards
from dashboard.readers.pages.general.slots import REACH_AFTER, REACH_BEFORE, Slot, author_slot, date_slot, neighbourhood
from dashboard.readers.pages.outline import ASIDE, BOLD, MARGIN, SIGNATURE, Box, Outline
from dashboard.readers.pages.page import Post

_MOST_TRIED = 60
_SAMPLE = 6
# An author and a date that a lone post must have, lest any paragraph near a date be taken for one.
_SURE_AUTHOR, _SURE_DATE = 0.33, 0.4


class Thread(NamedTuple):
    score: float
    bodies: list[Body]
    authors: Slot
    dates: Slot
    within: range


def find_posts(outline: Outline) -> tuple[list[Post], set[int]]:
    """The posts, and the leaves of those bodies that have a date."""
    mark_sides(outline)
    clues = Clues(outline)
    lists = listed_threads(clues)
    for row in lists:
        clues.disregard(row)
    found = candidates(clues, lists)
    if not (main := _best(clues, found, range(len(outline.leaves)))):
        return [], set()
    found = [one for one in found if not _is_in(one.bodies, MARGIN | ASIDE)]
    main = _rival(clues, found, main) or _parted(clues, main) or main
    # An opening post may be marked up unlike its replies, and either may have been found first.
    earlier = _best(clues, found, range(_extent(main).start), lone=True)
    later = _best(clues, found, range(_extent(main).stop, len(outline.leaves))) if len(main.bodies) == 1 else None
    threads = [one for one in (earlier, main, later) if one and (one is main or _is_sure(one))]
    if earlier and earlier is threads[0] and _is_heading(clues, earlier, main):
        del threads[0]
    posts = [post for thread in threads for post in _posts(clues, thread)]
    dated = [thread.bodies[number] for thread in threads for number in thread.dates.filled]
    return posts, {at for body in dated for at in range(body.start, body.end)}


def _rival(clues: Clues, found: list[Candidate], main: Thread) -> Thread | None:
    """A short thread may have less prose than the column of latest posts beside it."""
    if not (aside := _is_in(main.bodies, ASIDE)):
        if not _is_newest_first(main):
            return None
        found = [one for one in found if len(one.bodies) > 1]
    extent = _extent(main)
    for within in (range(extent.start), range(extent.stop, len(clues.leaves))):
        rival = _best(clues, found, within)
        if (
            rival
            and _bylines(rival) == len(rival.bodies)
            and not _is_newest_first(rival)
            and (aside or _is_sure(rival))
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
    opener = _weighed(clues, main.score, [first], range(second.start))
    reply = _weighed(clues, main.score, [second], range(first.end, len(clues.leaves)))
    return opener if _is_sure(opener) and _is_sure(reply) and _extent(opener).stop <= _extent(reply).start else None


def _best(clues: Clues, found: list[Candidate], within: range, lone: bool = False) -> Thread | None:
    best, tried = None, 0
    # Beside the posts that were found first, only one with a date counts.
    if len(within) < len(clues.leaves) and not any(clues.date(at)[0] >= _SURE_DATE for at in within):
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
        thread, least = _weighed(clues, promise, bodies, within, sample), best.score if best else 0
        if len(sample) < len(bodies) and thread.score > least and _is_plausible(thread):
            thread = _weighed(clues, promise, bodies, within)
        if thread.score > least and _is_plausible(thread):
            best = thread
    return _widened(clues, found, best) if best and not lone else best


def _widened(clues: Clues, found: list[Candidate], best: Thread) -> Thread:
    """The surest set may lack some posts, such as a moderator's or a guest's. One that adds them is better."""
    chosen = set(best.bodies)
    wider = (one for one in found if len(one.bodies) > len(chosen) and chosen.issubset(one.bodies))
    for promise, bodies in islice(wider, 4):
        if bodies[0].start >= best.within.start and bodies[-1].end <= best.within.stop:
            thread = _weighed(clues, promise, bodies, best.within)
            if _bylines(thread) > max(_bylines(best), 0.7 * len(bodies)):
                best = thread
    return best


def _bylines(thread: Thread) -> int:
    dated = thread.dates.filled.keys()
    return len(dated & thread.authors.filled.keys() if dated else thread.authors.filled)


def _weighed(clues: Clues, promise: float, bodies: list[Body], within: range, numbers: Sequence[int] = ()) -> Thread:
    around = [neighbourhood(clues, bodies, number, within) for number in numbers or range(len(bodies))]
    authors, dates = author_slot(clues, around), date_slot(clues, around)
    score = promise * (0.05 + 0.95 * min(1, authors.score / 0.7)) * (0.25 + 0.75 * min(1, dates.score / 0.75))
    return Thread(score, bodies, authors, dates, within)


def _is_plausible(thread: Thread) -> bool:
    if len(thread.bodies) == 1:
        return thread.authors.score >= 0.2 and thread.dates.score >= _SURE_DATE
    # Unlike boxes, of which few have a date, are alike by chance.
    if len({body.box.style.names for body in thread.bodies}) > 1 and 0 < thread.dates.score < 0.5:
        return False
    return thread.authors.score >= 0.55 or (thread.dates.score >= _SURE_DATE and thread.authors.score >= 0.1)


def _is_sure(thread: Thread) -> bool:
    return thread.authors.score >= _SURE_AUTHOR and thread.dates.score >= _SURE_DATE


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


def _extent(thread: Thread) -> range:
    """The leaves of its posts, with their bylines."""
    used = [one.at for slot in (thread.authors, thread.dates) for one in slot.filled.values()]
    signed = {*thread.authors.filled, *thread.dates.filled}
    first, last = _frame(thread, min(signed)), _frame(thread, max(signed))
    return range(min(first.start, *used), max(last.end, *(at + 1 for at in used)))


def _frame(thread: Thread, number: int) -> Box:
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


def _posts(clues: Clues, thread: Thread) -> list[Post]:
    posts = []
    bodies = tightened(clues, thread.bodies)
    usual = {bodies[number].box.path for number in thread.authors.filled}
    for number, body in enumerate(bodies):
        author, date = thread.authors.filled.get(number), thread.dates.filled.get(number)
        text = clues.outline.text(body.start, body.end)
        # A box without a byline is an advert or the reply form, unless it stands just where the posts do.
        if not (date or author) and not (text and body.box.path in usual and not thread.dates.filled):
            continue
        # A decoy for scrapers has one number for its name, date and text.
        if not date and text.isdigit() and len(text) > 8:
            continue
        frame = _frame(thread, number)
        outside = (*clues.leaves[frame.start : body.start], *clues.leaves[body.end : frame.end])
        shown = next((int(leaf.text[1:]) for leaf in outside if re.fullmatch(r"#[0-9]{1,6}", leaf.text)), None)
        limit = bodies[number + 1].start if number + 1 < len(bodies) else len(clues.leaves)
        signature = _signature(clues, body, min(limit, frame.end + 1))
        posts.append(
            Post(
                author.value if author else "",
                date.value if date else "",
                _nodes(clues, body),
                signature,
                _id(body, frame),
                shown,
            )
        )
    # Numbers that only count the posts of this page would be those of the next page too.
    ids = [post.post_id for post in posts]
    counted = all(len(one) < 4 for one in ids) or max(Counter(filter(None, ids)).values()) > 1
    return [post._replace(post_id="") for post in posts] if counted else posts


def _signature(clues: Clues, body: Body, end: int) -> LexborNode | None:
    for leaf in clues.leaves[body.end : end]:
        box = leaf.box
        if box.zone & SIGNATURE:
            while box.parent and box.parent.zone & SIGNATURE:
                box = box.parent
            return box.node
        if leaf.text.startswith("_" * 10) and box.start >= body.end:
            return box.node
    return None


def _nodes(clues: Clues, body: Body) -> list[LexborNode]:
    box = body.box
    if (body.start, body.end) == (box.start, box.end):
        return [box.node]
    nodes = list(box.node.iter(include_text=True))
    places = {node.mem_id: at for at, node in enumerate(nodes)}

    def place(at: int) -> int:
        child = next((child for child in box.children if child.start <= at < child.end), None)
        return places[(child or clues.leaves[at]).node.mem_id]

    return nodes[place(body.start) : place(body.end - 1) + 1]


def _id(body: Body, frame: Box) -> str:
    box: Box | None = body.box
    while box and frame.start <= box.start and box.end <= frame.end:
        for key in ("data-post-id", "data-comment-id", "data-id", "id"):
            if not re.search("(?i)user|member|author", value := box.node.attrs.get(key) or "") and id_in(value):
                return id_in(value)
        box = box.parent
    return ""
