"""Cuts a chunk of accounts into short transactions, since people who correct the case wait for each."""

from collections.abc import Callable

from dashboard.bulk import among
from dashboard.models import Account, Case, Chunk, Job
from dashboard.post_scores import NOTEWORTHY_SCORE

# Work is counted in posts. A turn takes about a third of a second, unless one account alone takes longer.
_POSTS_A_TURN, _POSTS_A_SELLER = 5000, 100


def in_turns(work: Callable[[Case, list[int]], None]) -> Callable[[Job, Chunk], None]:
    def run(job: Job, chunk: Chunk) -> None:
        accounts = Account.objects.filter(pk__in=among(chunk.ids)).order_by("pk")
        turn, load = list[int](), 0
        for pk, posts, score in accounts.values_list("pk", "post_count", "seller_score"):
            weight = posts + _POSTS_A_SELLER * (score >= NOTEWORTHY_SCORE)
            if turn and load + weight > _POSTS_A_TURN:
                work(job.case, turn)
                turn, load = [], 0
            turn.append(pk)
            load += weight
        work(job.case, turn)

    return run
