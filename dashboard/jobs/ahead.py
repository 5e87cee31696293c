"""One process reads a file. Meanwhile the others tag the posts that it has stored.

This only saves time: whatever a later row changes is owed again, and the job's own stages then see to it.
"""

from django.db import transaction
from django.db.models import Exists, OuterRef

from dashboard.bulk import among
from dashboard.jobs.stage import Stage
from dashboard.models import Chunk, Job, Post, Thread
from dashboard.tagging import read_new_posts
from dashboard.threads import settle_threads

AHEAD = "ahead"


def _tag_ahead(job: Job, chunk: Chunk) -> None:
    threads = Thread.objects.filter(pk__in=Post.objects.filter(pk__in=among(chunk.ids)).values("thread"))
    # Only those that begin here, or a long thread would be settled again for every chunk.
    begun = threads.exclude(Exists(Post.objects.filter(thread=OuterRef("pk"), pk__lt=chunk.ids[0])))
    settle_threads(job.case, list(begun.values_list("pk", flat=True)))
    read_new_posts(job.case, chunk.ids)


TAGGING_AHEAD = Stage(
    "Reading posts",
    0.0,
    1000,
    lambda job: Post.objects.filter(upload__job=job, depth=Post.Depth.UNREAD),
    _tag_ahead,
    of_posts=True,
)


def has_rows_to_come(job: Job) -> bool:
    """Whether its file may yet bring a chunk of posts. Until the file has been read through, its size is unknown."""
    if not (upload := job.upload) or upload.undone_by_id:
        return False
    return not upload.sha256 or upload.rows - upload.rows_read > TAGGING_AHEAD.chunk_size


def plan_ahead(job: Job) -> bool:
    """Makes a chunk of the next posts, if there are enough of them."""
    last = job.chunks.filter(stage=AHEAD).order_by("-pk").first()
    following = Post.objects.filter(upload=job.upload_id, pk__gt=last.ids[-1] if last else 0).order_by("pk")
    if len(ids := list(following.values_list("pk", flat=True)[: TAGGING_AHEAD.chunk_size])) < TAGGING_AHEAD.chunk_size:
        return False
    with transaction.atomic():
        unmoved = Job.objects.select_for_update(no_key=True).filter(pk=job.pk, plans=job.plans).exists()
        if unmoved and not job.chunks.filter(stage=AHEAD, pk__gt=last.pk if last else 0).exists():
            job.chunks.create(stage=AHEAD, ids=ids)
    return True
