import csv
import itertools
import os
import shutil

import pytest
from hypothesis import settings

from dashboard.audit import logs_folder
from dashboard.cases import own_case
from dashboard.importing.accepting import accept_upload
from dashboard.jobs import engine
from dashboard.readers.columns import FIELDS
from dashboard.readers.export import survey

# The networks here are tiny, and torch's spare threads would only spin on a busy machine.
os.environ.setdefault("OMP_NUM_THREADS", "1")
settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=150)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def empty_audit_logs():
    """The database is rolled back between tests, and its ids are used again."""
    shutil.rmtree(logs_folder(), ignore_errors=True)


@pytest.fixture
def write_export(tmp_path):
    """Writes posts, each a dict that may leave out any column, as a CSV."""
    numbers = itertools.count(1)

    def write(*posts, name=None):
        path = tmp_path / (name or f"export{next(numbers)}.csv")
        with path.open("w", encoding="utf-8", newline="") as file:
            writer = csv.DictWriter(file, FIELDS)
            writer.writeheader()
            for number, post in enumerate(posts, 1):
                date = f"2020-01-01T{number // 3600:02}:{number // 60 % 60:02}:{number % 60:02}"
                usual = {"post_id": number, "thread_id": 1, "thread_title": "Talk", "author": "lis", "date": date}
                writer.writerow(usual | post)
        return path

    return write


@pytest.fixture
def owner(django_user_model):
    return django_user_model.objects.create_user("owner")


@pytest.fixture
def case(owner):
    return own_case(owner, "Case")


@pytest.fixture
def accept(case, owner):
    return lambda path, source="forum": accept_upload(case, owner, survey(path, path.name), path.name, source)


@pytest.fixture
def finish():
    def run(job):
        while engine.step(job.pk) in (engine.Step.WORKED, engine.Step.PLANNED):
            pass
        if not job.deletes_case:
            job.refresh_from_db()
        return job

    return run


@pytest.fixture
def ingest(write_export, accept, finish):
    """Imports posts into the case by the ordinary path, and returns the upload."""

    def run(*posts, source="forum"):
        job = finish(accept(write_export(*posts), source))
        assert job.state == "done", job.error
        job.upload.refresh_from_db()
        return job.upload

    return run
