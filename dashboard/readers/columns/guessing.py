"""Roles for the columns whose names say nothing. A wrong author harms a person, so a close call is a question."""

import re

from dashboard.readers.columns.layout import UNNAMED, Layout
from dashboard.readers.columns.names import WEAK, may_be_guessed, roles_of, words_of

# Shorter prose than this may be addresses or product names.
_SURELY_POSTS = 60
_OF_ANYTHING = re.compile(r"desc|info|details|summary|описание")


def guess_the_rest(layout: Layout) -> None:
    _guess_date(layout)
    if layout.lacks("text") and not layout.is_listing:
        _guess_text(layout)
    if "text" not in layout.positions:
        return
    named = layout.names[layout.positions["text"]]
    if layout.is_guessed or named.startswith(UNNAMED):
        _guess_others(layout)
    elif layout.lacks("author"):
        _offer_author(layout)
    if "text" not in layout.settled and not layout.is_listing and roles_of(named).get("text", WEAK) >= WEAK:
        _doubt_text(layout)


def _open(layout: Layout) -> list[int]:
    return [
        position
        for position in layout.free()
        if may_be_guessed(name := layout.names[position]) and not roles_of(name) and layout.profile(position).cells
    ]


def _guess_date(layout: Layout) -> None:
    if not layout.lacks("date"):
        return
    dated = [position for position in _open(layout) if layout.profile(position).is_surely_dates]
    written = [position for position in dated if not layout.profile(position).is_numbers]
    # Beside the day that its author joined, a post's own date is the one that differs most often.
    if dated := sorted(written or dated, key=lambda position: -layout.profile(position).distinct):
        layout.positions["date"] = dated[0]
        if len(dated) > 1 and layout.profile(dated[1]).distinct > 0.9 * layout.profile(dated[0]).distinct:
            layout.ask("date", _both(layout, dated, "hold dates"))


def _guess_text(layout: Layout) -> None:
    # Where the author and the date are named, even a few words are a post.
    named = {"author", "date"} <= layout.positions.keys()
    free = [
        one
        for one in layout.free()
        if may_be_guessed(layout.names[one]) and roles_of(layout.names[one]).keys() <= {"date"}
    ]
    found = [one for one in free if layout.profile(one).is_prose or (named and layout.profile(one).is_words)]
    if not found:
        return
    weights = {position: layout.profile(position).length * layout.profile(position).distinct for position in found}
    found.sort(key=lambda position: -weights[position])
    layout.positions["text"], layout.is_guessed = found[0], True
    if len(found) > 1 and weights[found[1]] > 0.6 * weights[found[0]]:
        layout.ask("text", _both(layout, found, "could be the text of the posts"))
    elif not layout.profile(found[0]).is_prose:
        layout.ask("text", f"No column is named as the text, and {layout.names[found[0]]!r} holds only a word or two.")


def _guess_others(layout: Layout) -> None:
    for position in _open(layout):
        cells = layout.profile(position)
        if cells.is_urls:
            _fill(layout, "url", position)
        elif cells.is_clocks:
            _fill(layout, "time", position)
    names = [one for one in _open(layout) if layout.profile(one).is_names and not _is_id(layout, one)]
    # A title stays the same down its thread, and a rank has fewer values than there are people.
    names.sort(
        key=lambda one: (layout.profile(one).runs > 0.6, -layout.profile(one).distinct, layout.profile(one).words)
    )
    if names and layout.lacks("author"):
        layout.positions["author"] = names[0]
        best, *others = map(layout.profile, names)
        if any(other.distinct > best.distinct / 2 and other.runs <= max(0.6, best.runs) for other in others):
            layout.ask("author", _both(layout, names, "could be the author"))
    for position in _open(layout):
        cells = layout.profile(position)
        if cells.is_codes and not (cells.is_dates and not cells.is_numbers):
            _guess_id(layout, position)
        elif cells.is_words and cells.length < 150 and (cells.runs > 0.6 or cells.is_prose):
            _fill(layout, "thread_title", position)


def _is_id(layout: Layout, position: int) -> bool:
    cells = layout.profile(position)
    return cells.is_codes and (cells.runs > 0.6 or (cells.distinct == 1 and len(cells.cells) > 10))


def _guess_id(layout: Layout, position: int) -> None:
    cells = layout.profile(position)
    if cells.distinct > 0.99 and (cells.is_ordered or not cells.is_numbers or not layout.lacks("author")):
        if cells.cells[0] != "0":  # which starts a program's row numbers
            _fill(layout, "post_id", position)
    elif cells.runs > 0.6 and not cells.is_flags:
        _fill(layout, "thread_id", position)
    elif cells.length >= 4:  # shorter numbers are scores and counts
        _fill(layout, "author", position)


def _offer_author(layout: Layout) -> None:
    for position in _open(layout):
        cells = layout.profile(position)
        if (
            cells.is_names
            and not cells.is_codes
            and cells.runs < 0.5
            and len(set(cells.cells)) >= 8
            and cells.distinct < 1
        ):
            layout.positions["author"] = position
            layout.ask("author", f"No column is named as the author, but {layout.names[position]!r} looks like names.")
            return


def _doubt_text(layout: Layout) -> None:
    """With no plain name for the text, something else has to show that these are posts."""
    cells, roles = layout.profile(layout.positions["text"]), layout.positions.keys()
    if {"author", "date"} <= roles:
        return
    if cells.is_prose and not layout.is_guessed and not _OF_ANYTHING.search(words_of(layout.mapping["text"])):
        return
    # Anything may have a "name".
    signed = "author" in roles and words_of(layout.mapping["author"]) != "name"
    if cells.length >= _SURELY_POSTS and (signed or roles & {"date", "thread_title"}):
        return
    if (signed or "date" in roles or cells.length >= _SURELY_POSTS) and cells.is_prose and len(roles) > 1:
        layout.ask("text", f"Nothing shows that {layout.mapping['text']!r} holds posts.")
    elif layout.is_guessed or not (signed or "date" in roles):
        del layout.positions["text"]


def _fill(layout: Layout, role: str, position: int) -> None:
    if layout.lacks(role):
        layout.positions[role] = position


def _both(layout: Layout, positions: list[int], what: str) -> str:
    return f"Both {layout.names[positions[0]]!r} and {layout.names[positions[1]]!r} {what}."
