"""Background work. `stages` says what a job does, `engine` runs it, and `tasks` puts the engine on Celery."""
