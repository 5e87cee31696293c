"""What stands beside a thread and looks like it: a chat box, the latest replies, members' statuses."""

import re
from collections.abc import Iterable
from datetime import UTC, datetime
from itertools import pairwise

from dashboard.readers.dates import DAY_FIRST, MONTH_FIRST, read_date
from dashboard.readers.pages.outline import ASIDE, QUOTE, SIGNATURE, Box, Outline

_HEADING = re.compile(
    r"(?:(?:latest|last|recent|new(?:est)?|hot|top|popular|similar|related|trending|featured|other) (?:\w+ ){0,2}"
    r"(?:posts|replies|comments|topics|threads|discussions|activity|news|articles|reviews|updates)"
    r"|(?:последние|новые|свежие|популярные|похожие|горячие|другие|лучшие) (?:\w+ )?"
    r"(?:сообщения|ответы|комментарии|темы|обсуждения|новости|статьи|отзывы|статусы)(?: \w+){0,2}"
    r"|(?:neueste|letzte|ähnliche) (?:beiträge|themen|kommentare|aktivitäten)"
    r"|(?:mini.?|live )?chat(?: ?box)?|shout ?box|(?:мини.?)?чат|profile posts|status updates|сообщения профил\w+"
    r"|news|новости|announcements|объявления):?",
    re.IGNORECASE,
)
_LONGEST_HEADING = 45


def mark_sides(outline: Outline) -> None:
    """Marks the blocks that such a heading opens. A block with the page's title in it is the thread itself."""
    title, blocks = _title_box(outline), set()
    for at, leaf in enumerate(outline.leaves):
        box = leaf.box
        if len(leaf.text) > _LONGEST_HEADING or box.zone & (QUOTE | SIGNATURE) or not _HEADING.fullmatch(leaf.text):
            continue
        while box.parent and box.end == at + 1:
            box = box.parent
        if box is not leaf.box and box.start == at and box.parent and not (title and at <= title.start < box.end):
            blocks.add(box)
    for box in outline.boxes if blocks else ():  # each comes after its parent
        if box in blocks or (box.parent and box.parent.zone & ASIDE):
            box.zone |= ASIDE


def runs_backwards(dates: Iterable[str]) -> bool:
    """A list of the latest has the newest first, and a thread seldom has."""
    written, now = list(dates), datetime.now(UTC)
    for order in (DAY_FIRST, MONTH_FIRST):
        moments = [moment for date in written if (moment := read_date(date, order, UTC, now))]
        if len(moments) == len(written) > 1:
            return all(later < earlier for earlier, later in pairwise(moments))
    return False


def _title_box(outline: Outline) -> Box | None:
    """The last h1, since the site's name may be one too, or else the first h2 that is no side block's."""
    headings = [box for box in outline.boxes if box.tag in ("h1", "h2") and box.start < box.end]
    headings = [box for box in headings if not _HEADING.fullmatch(outline.leaves[box.start].text)]
    return next((box for box in reversed(headings) if box.tag == "h1"), next(iter(headings), None))
