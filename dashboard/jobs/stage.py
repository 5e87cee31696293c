"""One step of a job."""

from collections.abc import Callable
from typing import Any, NamedTuple

from django.db.models import QuerySet

from dashboard.models import Chunk, Job, Skip


class Stage(NamedTuple):
    caption: str
    # Roughly how much of the whole job's time it takes.
    share: float
    chunk_size: int
    owed: Callable[[Job], QuerySet[Any]]
    run: Callable[[Job, Chunk], None]
    # It takes minutes, which a worker spends waiting for another process.
    slow: bool = False
    # Its ids are posts, and one that it cannot read is skipped.
    of_posts: bool = False
    # Running it does not empty `owed`, so a job does not come back to it.
    always_owed: bool = False
    # The order in which its ids are cut into chunks.
    order: tuple[str, ...] = ("pk",)

    def owed_by(self, job: Job) -> QuerySet[Any]:
        owed = self.owed(job)
        return owed.exclude(pk__in=Skip.objects.values("post")) if self.of_posts else owed
