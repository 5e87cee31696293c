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
_SIDE_CLASS = re.compile(
    r"(?<![\w-])(?:(?:left|right)[-_]?)?side(?:[-_]?(?:bar|col(?:umn)?|panel))?(?:[-_]?(?:left|right|wrap\w*))?(?![\w-])"
    r"|(?<![\w-])col-(?:md|lg|xl)-[234](?!\d)"
)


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


def sure_title(outline: Outline) -> Box | None:
    """The heading of the thread, where the page's title bears it out."""
    title = _title_box(outline)
    if not title or outline.leaves[title.start].box.link:
        return None
    # A heading that is the lesser part of the page's title may be the name of the site.
    named = outline.boxes[0].node.parser.css_first("title")
    words, whole = outline.text(title.start, title.end), " ".join(named.text().split()) if named else ""
    return title if words in whole and 2 * len(words) > len(whole) else None


def title_column(title: Box, other: range) -> tuple[Box, Box] | None:
    """The largest box that has the title and none of the `other` leaves, and the box beside it where those begin."""
    if title.start in other:
        return None
    column = title
    while column.parent and (column.parent.end <= other.start or other.stop <= column.parent.start):
        column = column.parent
    siblings = column.parent.children if column.parent else []
    return next(((column, box) for box in siblings if box.start <= other.start < box.end), None)


def is_side_column(box: Box) -> bool:
    width = re.fullmatch(r"(\d{1,4})(%?)", box.node.attrs.get("width") or "") if box.tag == "td" else None
    return int(width[1]) <= (30 if width[2] else 300) if width else bool(_SIDE_CLASS.search(box.style.hints))


def _title_box(outline: Outline) -> Box | None:
    """The last h1, since the site's name may be one too, or else the first h2 that is no side block's."""
    headings = [box for box in outline.boxes if box.tag in ("h1", "h2") and box.start < box.end]
    headings = [box for box in headings if not _HEADING.fullmatch(outline.leaves[box.start].text)]
    return next((box for box in reversed(headings) if box.tag == "h1"), next(iter(headings), None))
