"""Gives each column its role: as a person has chosen, else by its name, else by its cells."""

from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise

from dashboard.readers.columns.guessing import guess_the_rest
from dashboard.readers.columns.layout import Layout
from dashboard.readers.columns.names import OF_THREAD, ROLES, WEAK, roles_of, words_of
from dashboard.readers.columns.profile import NOTHING, Profile
from dashboard.readers.listings import fact_named
from extraction.errors import InputError

# What the cells must be like for a doubtful name to count.
_FITS: dict[str, Callable[[Profile], bool]] = {
    "text": lambda cells: cells.is_words,
    "translation": lambda cells: cells.is_words,
    "post_id": lambda cells: cells.words <= 1 and (cells.distinct > 0.5 or cells.runs < 0.3),
    "thread_id": lambda cells: cells.is_codes or cells.is_urls,
    "thread_title": lambda cells: cells.is_words,
    "author": lambda cells: cells.words < (4 if cells.runs < 0.6 else 2.5) and not cells.is_urls,
    "date": lambda cells: cells.is_dates or cells.has_dates_inside,
    "time": lambda cells: cells.is_clocks,
    "captured": lambda cells: cells.is_dates,
    "position": lambda cells: cells.is_numbers,
    "opens": lambda cells: cells.is_flags,
    "quote": lambda cells: not (cells.is_numbers or cells.is_flags),
    "signature": lambda cells: not (cells.is_numbers or cells.is_flags),
    "url": lambda cells: cells.is_urls,
    "site": lambda cells: cells.is_hosts,
}
# Added to the rank of a plain name whose cells do not bear it out.
_UNFIT, _EMPTY = 5 * WEAK, 9 * WEAK
_OF_A_POST = ("post_id", "author", "date", "time")
_REPLIES = ("comment", "reply", "answer")


def choose(names: Sequence[str], sample: Sequence[Sequence[str]], chosen: Mapping[str, str]) -> Layout:
    """The rows of `sample` are as wide as `names`. The layout has no text if this is no table of posts."""
    layout = Layout(list(names), sample)
    for role, name in chosen.items():
        if name:
            layout.positions[role] = _position(layout, name)
    layout.settled = set(chosen)
    _find_listing(layout)
    for role in ROLES:
        if layout.lacks(role) and role not in ("product", "vendor"):
            _take_by_name(layout, role)
    _find_spare_text(layout)
    _find_spare_author(layout)
    _give_up_shared_ids(layout)
    guess_the_rest(layout)
    return layout


def choose_for_openers(layout: Layout) -> Layout:
    """For the first posts that stand beside their replies: from the columns that are not the reply's own."""
    taken = {at for role, at in layout.positions.items() if role not in ("thread_id", "thread_title", "site")}
    names = [
        "" if at != layout.opener_text and (at in taken or layout.profile(at).runs < 0.3) else name
        for at, name in enumerate(layout.names)
    ]
    openers = Layout(names, layout.sample, {"text": layout.opener_text or 0})
    for role in ("author", "date"):
        _take_by_name(openers, role)
    return openers


def _position(layout: Layout, name: str) -> int:
    for spellings in (layout.names, [words_of(one) for one in layout.names]):
        for spelling in (name, words_of(name)):
            if spelling in spellings:
                return spellings.index(spelling)
    if name.isdecimal() and len(name) < 6 and 0 < int(name) <= len(layout.names):
        return int(name) - 1
    raise InputError(f"There is no column named {name[:60]!r}. The columns are {layout.listed()}.")


def _candidates(layout: Layout, role: str) -> list[tuple[int, int]]:
    """Ranks and positions, the best first."""
    fits = _FITS.get(role, lambda _: True)
    # A thread's address gives both its id and its site, and a market's name is both a fact and the site.
    free = range(len(layout.names)) if role in ("url", "site") else layout.free()
    found = []
    for position in free:
        if (rank := roles_of(layout.names[position]).get(role)) is None:
            continue
        cells = layout.profile(position)
        if not cells.cells or (role == "text" and cells.cells[0].startswith("&lt;")):
            if rank < WEAK or role in ("quote", "quoted_author", "signature", "links", "translation"):
                found.append((rank + _EMPTY, position))
        elif fits(cells):
            # CrimeBB's "Author" is a number, and its "AuthorName" the name.
            found.append((rank + (WEAK + 20) * (role == "author" and cells.is_numbers and rank < WEAK), position))
        elif rank < WEAK and not (role == "date" and cells.is_clocks):
            found.append((rank + _UNFIT * (role != "site"), position))
    return sorted(found)


def _take_by_name(layout: Layout, role: str) -> None:
    found = _candidates(layout, role)
    if role == "text":
        found = _without_repeated_openers(layout, found)
    elif role in _OF_A_POST:
        found = _of_the_same_post(layout, role, found)
    elif role == "thread_id" and not found and layout.family() in _REPLIES:
        found = [(0, position) for position in layout.free() if words_of(layout.names[position]) == "post id"]
    if not found:
        return
    layout.positions[role] = best = found[0][1]
    twin = f"{layout.names[best]} (2)"
    if twin in layout.names and layout.profile(layout.names.index(twin)).cells not in ([], layout.profile(best).cells):
        layout.ask(role, f"Two columns are named {layout.names[best]!r}.")


def _find_spare_text(layout: Layout) -> None:
    """Such as "selftext" beside "body": each is filled only where the other is empty."""
    if (text := layout.positions.get("text")) is None or "text" in layout.settled:
        return
    for rank, other in _candidates(layout, "text"):
        if rank % OF_THREAD < WEAK and rank < _UNFIT and not any(row[text] and row[other] for row in layout.sample):
            layout.spare_text = other
            return


def _find_spare_author(layout: Layout) -> None:
    if layout.mapping.get("author") == "post_username" and "poster_id" in layout.names:
        layout.spare_author = layout.names.index("poster_id")


def _give_up_shared_ids(layout: Layout) -> None:
    """An id that runs down the posts of several people would make edits of one another of each person's posts."""
    if "post_id" in layout.settled or not {"post_id", "author"} <= layout.positions.keys():
        return
    ids, authors = layout.positions["post_id"], layout.positions["author"]
    pairs = [(above, row) for above, row in pairwise(layout.sample) if row[ids].strip() and row[ids] not in NOTHING]
    if 4 * sum(above[ids] == row[ids] and above[authors] != row[authors] for above, row in pairs) > len(pairs) > 1:
        del layout.positions["post_id"]
        # It is the thread's, unless a spreadsheet has rounded it to the like of 1.2E+17.
        if layout.lacks("thread_id") and not layout.profile(ids).share(lambda cell: "E+" in cell.upper()):
            layout.positions["thread_id"] = ids


def _without_repeated_openers(layout: Layout, found: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """Some tables repeat a thread's first post beside each of its replies."""
    if len(found) < 2 or (first := layout.profile(found[0][1])).runs < 0.5:
        return found
    for rank, position in found[1:]:
        if layout.profile(position).is_prose and layout.profile(position).runs < first.runs / 2:
            layout.opener_text = found[0][1]
            return [(rank, position)]
    return found


def _of_the_same_post(layout: Layout, role: str, found: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """Beside "comment_text", "comment_author" is its author and "post_author" is somebody else."""
    family = layout.family()
    starts = {position: words_of(layout.names[position]).partition(" ")[0] for _, position in found}
    if family in _REPLIES:
        own = [one for one in found if starts[one[1]] == family]
        others = [one for one in found if starts[one[1]] == "post" and layout.profile(one[1]).runs > 0.5]
        found = own or [one for one in found if one not in others]
    # "thread_author" is the author of "thread_body" only, unless each row is a thread.
    if not _is_a_thread_a_row(layout):
        found = [one for one in found if not OF_THREAD <= one[0] < _UNFIT or starts[one[1]] == family]
    # Beside an id for each row, a "post_id" that repeats is the thread's.
    repeats = role == "post_id" and len(found) > 1 and layout.profile(found[0][1]).runs > 0.3
    if (
        repeats
        and layout.profile(found[1][1]).distinct == 1
        and layout.lacks("thread_id")
        and not _candidates(layout, "thread_id")
    ):
        layout.positions["thread_id"] = found[0][1]
        return found[1:]
    return found


def _is_a_thread_a_row(layout: Layout) -> bool:
    threads = [
        layout.profile(layout.positions[role]) for role in ("thread_id", "thread_title") if role in layout.positions
    ]
    return (
        bool(threads)
        and len(layout.sample) > 10
        and threads[0].distinct > 0.95
        and threads[0].runs < 0.02
        and layout.family() not in _REPLIES
    )


def _find_listing(layout: Layout) -> None:
    facts = {position: fact for position, name in enumerate(layout.names) if (fact := _fact(name))}
    vendors, products = _candidates(layout, "vendor"), _candidates(layout, "product")
    priced = "price" in facts.values()
    if not (vendors or (priced and products and not _candidates(layout, "thread_id"))):
        return
    # Reviews name the vendor too, but it is not their author.
    if vendors and any(rank < WEAK for rank, _ in _candidates(layout, "author")):
        return
    if not priced and not products:
        if vendors and layout.lacks("author") and not any("review" in words_of(name) for name in layout.names):
            layout.positions["author"] = vendors[0][1]
        return
    for role, found in (("author", vendors), ("thread_title", products)):
        if found and layout.lacks(role):
            layout.positions[role] = found[0][1]
    layout.is_listing = True
    layout.facts = {position: fact for position, fact in facts.items() if position not in layout.positions.values()}


def _fact(name: str) -> str | None:
    last = name.rpartition(".")[2]
    return fact_named(last) or ("price" if words_of(last).startswith(("price ", "цена ")) else None)
