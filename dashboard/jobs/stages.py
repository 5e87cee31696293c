"""The stages of a job. Each asks the database what is still owed, so a job also mends what an earlier one left."""

from dashboard.deleting import erase_case
from dashboard.ingest import import_rows
from dashboard.jobs.stage import Stage
from dashboard.jobs.turns import in_turns
from dashboard.linking.stage import LINKING
from dashboard.models import Job, Post, Retraining, Upload
from dashboard.overview.stage import TALLYING
from dashboard.profiles import profile_accounts
from dashboard.providers import decide_accounts
from dashboard.retraining.attempt import retrain
from dashboard.search.stage import INDEXING
from dashboard.tagging import deepen_posts, outdated_posts, read_new_posts, reread_posts, shallow_posts
from dashboard.threads import settle_threads
from dashboard.watching.stage import WATCHING

READ, RETRAIN = "read", "retrain"
STAGES = {
    READ: Stage(
        "Reading the file",
        0.25,
        1,
        lambda job: Upload.objects.filter(job=job),
        lambda job, chunk: import_rows(Upload.objects.get(job=job)),
        always_owed=True,
    ),
    RETRAIN: Stage("Retraining", 0.0, 1, lambda job: Retraining.objects.filter(job=job, model=None), retrain, True),
    "delete": Stage(
        "Deleting the case",
        0.0,
        1,
        lambda job: Job.objects.filter(pk=job.pk, deletes_case=True),
        lambda job, chunk: erase_case(job),
    ),
    "threads": Stage(
        "Ordering threads",
        0.02,
        1000,
        lambda job: job.case.threads.filter(settled=False),
        lambda job, chunk: settle_threads(job.case, chunk.ids),
    ),
    "tag": Stage(
        "Reading posts",
        0.62,
        1000,
        lambda job: job.case.posts.filter(depth=Post.Depth.UNREAD, thread__settled=True),
        lambda job, chunk: read_new_posts(job.case, chunk.ids),
        of_posts=True,
    ),
    "reread": Stage(
        "Reading posts again",
        0.0,
        200,
        lambda job: outdated_posts(job.case),
        lambda job, chunk: reread_posts(job.case, chunk.ids),
        of_posts=True,
        order=("account_id", "pk"),  # each chunk rebuilds its accounts' profiles
    ),
    "index": INDEXING,
    "decide": Stage(
        "Finding providers",
        0.03,
        1000,
        lambda job: job.case.accounts.filter(needs_decision=True),
        in_turns(decide_accounts),
    ),
    "deepen": Stage(
        "Reading providers' other posts",
        0.05,
        200,
        lambda job: shallow_posts(job.case),
        lambda job, chunk: deepen_posts(job.case, chunk.ids),
        of_posts=True,
    ),
    "profile": Stage(
        "Building profiles",
        0.05,
        500,
        lambda job: job.case.accounts.filter(needs_profile=True),
        in_turns(profile_accounts),
    ),
    "link": LINKING,
    "watch": WATCHING,
    "tally": TALLYING,
}
