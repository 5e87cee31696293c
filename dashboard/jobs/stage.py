"""One step of a job."""

from collections.abc import Callable
from typing import Any, NamedTuple

from django.db.models import QuerySet

from dashboard.models import Chunk, Job


class Stage(NamedTuple):
    caption: str
    # Roughly how much of the whole job's time it takes.
    share: float
    chunk_size: int
    owed: Callable[[Job], QuerySet[Any]]
    run: Callable[[Job, Chunk], None]
    # It takes minutes, which a worker spends waiting for another process.
    slow: bool = False
