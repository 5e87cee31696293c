"""The threads of a table that names only each row's parent, as Reddit's and Hacker News's do."""

import re
from collections.abc import Sequence

from dashboard.readers.columns.layout import Layout
from dashboard.readers.columns.names import words_of
from dashboard.readers.columns.profile import NOTHING
from dashboard.readers.records import Row

_PARENT = re.compile(r"(?:data )?(?:parent|(?:in )?reply to)(?: (?:post|comment|message|msg))?(?: id)?")
_NO_PARENT = NOTHING | {"", "0", "-1", "None", "null"}
_MOST_REMEMBERED = 500_000


class Replies:
    def __init__(self, position: int) -> None:
        self.position = position
        self.threads: dict[str, str] = {}

    def placed(self, row: Row, cells: Sequence[str]) -> Row:
        """A reply that comes before its parent joins the others that answer that parent."""
        own, parent = _bare(row.post_id), _bare(cells[self.position])
        if row.thread_id or not own:
            return row
        if parent in _NO_PARENT:
            return row._replace(thread_id=own, opens=True)
        if len(self.threads) >= _MOST_REMEMBERED:
            self.threads.clear()
        self.threads[own] = self.threads.get(parent, parent)
        return row._replace(thread_id=self.threads[own], opens=False)


def replies_of(layout: Layout) -> Replies | None:
    if "thread_id" in layout.positions or "thread_id" in layout.settled or "post_id" not in layout.positions:
        return None
    position = next((at for at in layout.free() if _PARENT.fullmatch(words_of(layout.names[at]))), None)
    if position is None:
        return None
    if "thread_title" in layout.positions and layout.profile(layout.positions["thread_title"]).runs > 0:
        return None  # the replies name their thread
    # A "parent" may also be a section of the forum.
    ids = {_bare(cell) for cell in layout.profile(layout.positions["post_id"]).cells}
    parents = [cell for cell in layout.profile(position).cells if cell not in _NO_PARENT]
    known = sum(_bare(parent) in ids or parent.startswith(("t1_", "t3_")) for parent in parents)
    return Replies(position) if 2 * known > len(parents) else None


def _bare(written: str) -> str:
    return written.strip().removeprefix("t1_").removeprefix("t3_").removesuffix(".0")
