"""The parts of the benchmark. Each is a module with `measure(case, scratch)`."""

import os
from importlib import import_module
from pathlib import Path

import django

# Those that add many posts to the case come last.
PARTS = ("pages", "correcting", "exporting", "safekeeping", "importing", "crowd", "workers", "crf")
CASE = "Speed"


def measure(part: str, scratch: Path) -> None:
    """On the installation that the environment names."""
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    django.setup()
    from django.db import connection

    from dashboard.models import Case

    if connection.vendor == "postgresql" and connection.cursor().execute("SHOW autovacuum").fetchone() == ("off",):
        print("This server has autovacuum off, so the benchmark runs VACUUM in its place.", flush=True)
        connection.cursor().execute("VACUUM")
    # A retraining would have every post read again, at a moment of its own.
    Case.objects.update(retrain_after=0)
    import_module(f"{__package__}.{part}").measure(Case.objects.get(name=CASE), scratch)
