"""Lists of threads. Their rows repeat, with an author and a date, but are no posts."""

import re
from collections import Counter, defaultdict

from dashboard.readers.pages.fields import REPLY
from dashboard.readers.pages.general.clues import Clues
from dashboard.readers.pages.general.vocabulary import PROFILE
from dashboard.readers.pages.outline import QUOTE, SIGNATURE, Box

# Of a row's own sentences, such as the opening words of its thread.
_LONGEST_TEASER = 220


def listed_threads(clues: Clues) -> list[Box]:
    """The rows that each have a title of their own, which links to a page of its own."""
    titles: defaultdict[tuple[int, str], dict[str, int]] = defaultdict(dict)
    for at, leaf in enumerate(clues.leaves):
        box = leaf.box
        if (
            box.link
            and len(leaf.text) > 3
            and not (clues.dated[at] or clues.repeated[at] or box.zone & (QUOTE | SIGNATURE))
        ):
            page = box.href[:300].partition("#")[0]
            if page and not (
                "://" in leaf.text or PROFILE.search(re.sub(r"[\w%]+-[\w%-]+", "", page)) or REPLY.search(leaf.text)
            ):
                titles[box.path, page[:2]].setdefault(page, at)
    kinds = Counter((box.path, box.style.names[:1]) for box in clues.outline.boxes)
    rows = []
    for links in titles.values():
        places = list(links.values())
        if len(places) > 2 and sum(clues.leaves[at].text.count(" ") for at in places) > 1.2 * len(places):
            found = [_row(clues, places, number) for number in range(len(places))]
            alike = sum(kinds[kind] for kind in {(row.path, row.style.names[:1]) for row in found})
            if len(found) >= 0.6 * alike and _are_entries(clues, found, places):
                rows += found
    return rows


def _row(clues: Clues, titles: list[int], number: int) -> Box:
    box = clues.leaves[titles[number]].box
    earlier = titles[number - 1] if number else -1
    later = titles[number + 1] if number + 1 < len(titles) else len(clues.leaves)
    while box.parent and earlier < box.parent.start and box.parent.end <= later:
        box = box.parent
    return box


def _are_entries(clues: Clues, rows: list[Box], titles: list[int]) -> bool:
    dated = sum(any(clues.dated[row.start : row.end]) for row in rows)
    teasers = sum(clues.sentences[row.end] - clues.sentences[row.start] for row in rows)
    # A link in a post comes after the post's date.
    leading = sum(not any(clues.dated[row.start : at]) for row, at in zip(rows, titles, strict=True))
    named = sum(clues.name(at)[0] > 0.45 for at in titles)
    return min(dated, leading, len(rows) - named) >= 0.6 * len(rows) and teasers < _LONGEST_TEASER * len(rows)
