from dashboard.jobs.stage import Stage

LINKING = Stage("Linking accounts", 0.02, 500, lambda job: job.case.posts.none(), lambda job, chunk: None)
