"""Tells the page how far a retraining has come, and stops one that is no longer wanted."""

import time
from collections.abc import Iterator, Sequence
from typing import TypeVar

from django.db.models import QuerySet

from dashboard.errors import Interrupted
from dashboard.models import Chunk, Job, Retraining

_Item = TypeVar("_Item")
# Each step's caption, and the share done when it starts and ends.
_STEPS = {
    "gather": ("Gathering the corrections", 0.0, 0.02),
    "train": ("Training", 0.02, 0.75),
    "judge": ("Learning from the verdicts", 0.75, 0.8),
    "reviewed": ("Testing on the held-out sellers", 0.8, 0.83),
    "corpus": ("Testing on the corpus", 0.83, 0.9),
    "usage": ("Checking the case's words against the corpus", 0.9, 0.94),
    "roles": ("Testing the seller judge", 0.94, 0.98),
    "changes": ("Finding what has changed", 0.98, 1.0),
}
_QUIET_SECONDS = 0.5


class Reporter:
    def __init__(self, retraining: Retraining, chunk: Chunk) -> None:
        self._row, self._chunk, self._told = Retraining.objects.filter(pk=retraining.pk), chunk, -_QUIET_SECONDS

    def wanted(self) -> QuerySet[Chunk]:
        return self._chunk.this_attempt().filter(job__state=Job.State.ACTIVE)

    def tell(self, step: str, done: float = 0) -> None:
        if done and time.monotonic() - self._told < _QUIET_SECONDS:
            return
        if not self.wanted().exists():
            raise Interrupted
        caption, start, end = _STEPS[step]
        self._row.update(step=caption, done=start + done * (end - start))
        self._told = time.monotonic()

    def over(self, items: Sequence[_Item], step: str) -> Iterator[_Item]:
        for number, item in enumerate(items):
            self.tell(step, number / len(items))
            yield item
