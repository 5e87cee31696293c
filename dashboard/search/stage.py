from dashboard.jobs.stage import Stage
from dashboard.models import Unindexed
from dashboard.search.entries import index_posts

INDEXING = Stage(
    "Indexing posts",
    0.0,
    1000,
    lambda job: Unindexed.objects.filter(case=job.case),
    lambda job, chunk: index_posts(job.case, chunk.ids),
)
