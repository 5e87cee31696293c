from dashboard.jobs.stage import Stage
from dashboard.models import Case
from dashboard.overview.tallies import store_tallies

TALLYING = Stage(
    "Counting posts",
    0.0,
    1,
    lambda job: Case.objects.filter(pk=job.case_id),
    lambda job, chunk: store_tallies(job),
    always_owed=True,
)
