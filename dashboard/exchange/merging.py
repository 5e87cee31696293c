"""Lays what a file says of one text over what people have said of it before."""

from typing import NamedTuple

from dashboard.exchange.matching import Letters
from extraction.amending import Mark, latest


class Said(NamedTuple):
    """A `complete` one also says that the words outside its marks are nothing."""

    marks: list[Mark]
    complete: bool = False


class Merged(NamedTuple):
    # The marks to record, in this order.
    marks: list[Mark]
    result: Said
    is_new: bool
    # The first place of which the file says something else than was said before.
    contradiction: Mark | None


def merge(letters: Letters, before: Said, wanted: Said) -> Merged:
    """Marks are compared by their letters, as CoNLL keeps neither spacing nor the borders between cleared words."""
    old = {letters.within(*mark[:2]): mark for mark in before.marks if mark.label}
    new = {(numbers := letters.within(*mark[:2])): _upon(old.get(numbers), mark) for mark in wanted.marks if mark.label}
    cleared = [mark for mark in wanted.marks if not mark.label]
    if wanted.complete:
        cleared = [Mark(*mark[:2]) for numbers, mark in old.items() if numbers not in new]
    # A cleared place may lie under a span, which therefore comes later.
    marks = [*cleared, *new.values()]
    result = Said(latest(before.marks[::-1] + marks), before.complete or wanted.complete)
    standing = {letters.within(*mark[:2]): mark for mark in result.marks if mark.label}
    known = _covered(letters, before)
    lost = [mark for numbers, mark in old.items() if not _keeps(standing.get(numbers), mark)]
    lost += [mark for numbers, mark in new.items() if numbers not in old and not known.isdisjoint(numbers)]
    is_new = standing != old or result.complete != before.complete or _covered(letters, result) != known
    return Merged(marks, result, is_new, min(lost, default=None))


def _upon(old: Mark | None, new: Mark) -> Mark:
    """A file that gives no value or stance leaves the one that a person has set."""
    if not old or old.label != new.label:
        return new
    return old._replace(value=new.value or old.value, stance=new.stance or old.stance)


def _keeps(new: Mark | None, old: Mark) -> bool:
    return bool(new and new.label == old.label and old.value in ("", new.value) and old.stance in ("", new.stance))


def _covered(letters: Letters, said: Said) -> set[int]:
    places = [(0, len(letters.text))] if said.complete else [mark[:2] for mark in said.marks]
    return {number for place in places for number in letters.within(*place)}
