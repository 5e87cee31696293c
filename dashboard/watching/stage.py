from dashboard.jobs.stage import Stage

WATCHING = Stage("Checking the watchlist", 0.02, 500, lambda job: job.case.posts.none(), lambda job, chunk: None)
