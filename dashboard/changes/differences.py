"""The words that differ between two versions of an advert."""

import re
from typing import NamedTuple

from rapidfuzz.distance import Indel

KEPT, REMOVED, ADDED = "kept", "removed", "added"
# An address or a number such as 700-100-200 changes as a whole.
_TOKEN = re.compile(r"\w+(?:[-.@/:]+\w+)*|\s+|.", re.DOTALL)
_CONTEXT = 70
# The comparison takes time and memory by the product of the lengths.
_MOST_TOKENS = 20_000


class Piece(NamedTuple):
    how: str
    text: str


def word_differences(before: str, after: str) -> list[Piece]:
    """Empty when only the spacing differs."""
    if before.split() == after.split():
        return []
    old, new = _TOKEN.findall(before), _TOKEN.findall(after)
    if max(len(old), len(new)) > _MOST_TOKENS:
        old, new = before.splitlines(keepends=True)[:_MOST_TOKENS], after.splitlines(keepends=True)[:_MOST_TOKENS]
    pieces, removed, added = [], "", ""
    for step in Indel.opcodes(old, new):
        lost, gained = "".join(old[step.src_start : step.src_end]), "".join(new[step.dest_start : step.dest_end])
        # A space that two rewritten phrases happen to share does not part them.
        if step.tag != "equal" or (lost == " " and (removed or added)):
            removed, added = removed + lost, added + gained
        else:
            pieces += [Piece(REMOVED, removed), Piece(ADDED, added), Piece(KEPT, lost)]
            removed = added = ""
    pieces += [Piece(REMOVED, removed), Piece(ADDED, added)]
    return [piece for piece in pieces if piece.text]


def abridged(pieces: list[Piece]) -> list[Piece]:
    """Cuts what is unchanged down to the words around the differences."""
    shown = []
    for position, (how, text) in enumerate(pieces):
        if how == KEPT and len(text) > 3 * _CONTEXT:
            head = text[:_CONTEXT].rpartition(" ")[0] if position else ""
            tail = text[-_CONTEXT:].partition(" ")[2] if position < len(pieces) - 1 else ""
            text = f"{head} […] {tail}"
        shown.append(Piece(how, text))
    return shown
