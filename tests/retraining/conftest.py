import shutil

import pytest

from dashboard.correcting.corrections import Change, correct, mark_reviewed
from dashboard.models import Retraining
from dashboard.retraining import attempt, trial
from dashboard.retraining.starting import start_retraining
from extraction.training.corpus import CorpusSplit, split_corpus
from extraction.training.role_posts import RoleSamples, role_samples
from tests.samples import ADVERT


@pytest.fixture(autouse=True)
def home(settings, tmp_path):
    settings.HOSTSCOPE_HOME = tmp_path


@pytest.fixture(scope="session")
def few_samples():
    return CorpusSplit([], split_corpus().checked[:3]), RoleSamples(*(sample[::30] for sample in role_samples()))


@pytest.fixture
def trainings(monkeypatch, few_samples):
    """Stands in for the training with a copy of its base, and shortens the gate. Holds what it was asked to do."""
    asked = []

    def copy(base, lessons, out, progress):
        asked.append((base, lessons))
        progress(0.5)
        shutil.copytree(base, out)

    monkeypatch.setattr(attempt, "improve_apart", copy)
    monkeypatch.setattr(trial, "split_corpus", lambda: few_samples[0])
    monkeypatch.setattr(attempt, "role_samples", lambda: few_samples[1])
    return asked


@pytest.fixture
def adverts(case, ingest):
    """One for each of eight sellers."""
    ingest(*(ADVERT | {"author": f"kedr{n}", "thread_id": n, "text": f"{ADVERT['text']}\n№{n}"} for n in range(8)))
    return list(case.posts.order_by("pk"))


@pytest.fixture
def reviewed(adverts, owner):
    return [mark_reviewed(post, owner, 0).edit for post in adverts]


@pytest.fixture
def mark(owner):
    def run(post, words, label=""):
        start = post.text.index(words)
        return correct(post.case, owner, [Change(post, "body", start, start + len(words), label)], "").edit

    return run


@pytest.fixture
def retrain(case, owner, finish):
    def run(target=case):
        job = finish(start_retraining(target, owner))
        assert job.state == "done", job.error
        return Retraining.objects.get(job=job)

    return run
