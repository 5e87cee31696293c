from dashboard.jobs.stage import Stage

INDEXING = Stage("Indexing posts", 0.02, 500, lambda job: job.case.posts.none(), lambda job, chunk: None)
