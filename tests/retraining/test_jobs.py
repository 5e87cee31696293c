from datetime import timedelta

import pytest
from django.core.management import call_command
from django.utils import timezone

from dashboard.jobs import engine, tasks
from dashboard.models import Case, ModelVersion, Retraining
from dashboard.models.versions import models_folder
from dashboard.retraining import attempt, starting
from dashboard.retraining.starting import start_retraining


@pytest.fixture
def job(case, owner, adverts, mark, trainings):
    mark(adverts[0], "Monero")
    return start_retraining(case, owner)


@pytest.fixture
def meanwhile(monkeypatch):
    """Does something once, at the last moment before the version is published."""

    def arrange(action):
        publish = attempt._publish

        def late(*given):
            monkeypatch.setattr(attempt, "_publish", publish)
            action()
            publish(*given)

        monkeypatch.setattr(attempt, "_publish", late)

    return arrange


def left():
    return ModelVersion.objects.exclude(case=None).count(), len(list(models_folder().glob("*")))


def test_a_second_press_or_delivery_makes_no_second_version(job, case, owner, finish, meanwhile):
    meanwhile(lambda: finish(start_retraining(case, owner)))
    assert finish(finish(job)).state == "done"
    assert (left(), Retraining.objects.count()) == ((1, 1), 1)


def test_of_two_attempts_only_the_one_that_holds_the_chunk_makes_a_version(job, finish, meanwhile):
    def take_it_for_dead():
        job.chunks.update(heartbeat=timezone.now() - timedelta(minutes=1))
        engine.requeue_stale()
        finish(job)

    meanwhile(take_it_for_dead)
    assert (finish(job).state, left()) == ("done", (1, 1))
    assert ModelVersion.objects.exclude(case=None).get().folder.is_dir()


def test_a_cancelled_one_leaves_nothing_and_can_be_retried(job, finish, meanwhile):
    meanwhile(lambda: engine.cancel(job))
    assert (finish(job).state, left()) == ("cancelled", (0, 0))
    engine.retry(job)
    assert (finish(job).state, left()) == ("done", (1, 1))


def test_a_cancelled_one_is_not_retried_beside_a_newer(job, case, owner, finish):
    engine.cancel(job)
    start_retraining(case, owner)
    engine.retry(job)
    assert finish(job).state == "cancelled"


def test_the_sweep_removes_what_a_dead_worker_left_of_a_cancelled_one(job):
    engine.step(job.pk)
    job.chunks.update(state="running", attempts=1, heartbeat=timezone.now())
    (models_folder() / attempt.place_of(job.retraining, job.chunks.get())).mkdir(parents=True)
    (models_folder() / f"retrained-{'0' * 32}-1").mkdir()  # another database's
    engine.cancel(job)
    attempt.remove_strays()
    assert left() == (0, 2)
    job.chunks.update(heartbeat=timezone.now() - timedelta(minutes=1))
    tasks.sweep()
    assert left() == (0, 1)


def test_the_threshold_starts_one_retraining_and_does_not_repeat_one_that_stopped(case, adverts, mark):
    Case.objects.update(retrain_after=2)
    counts = []
    for post in adverts[:4]:
        mark(post, "Monero")
        tasks.sweep()
        counts.append(Retraining.objects.filter(started_by=None).count())
        for job in case.jobs.all():
            engine.cancel(job)
    assert counts == [0, 1, 1, 2]


@pytest.mark.parametrize(("threshold", "missing"), [(0, []), (1, ["torch"])])
def test_no_threshold_or_no_libraries_start_nothing(adverts, mark, monkeypatch, threshold, missing):
    Case.objects.update(retrain_after=threshold)
    monkeypatch.setattr(starting, "missing_libraries", lambda: missing)
    mark(adverts[0], "Monero")
    assert starting.start_those_due() == []


def test_a_failed_training_says_why(case, owner, adverts, mark, finish, monkeypatch, tmp_path):
    monkeypatch.setattr(attempt, "folder_of", lambda model: tmp_path)
    mark(adverts[0], "Monero")
    job = finish(start_retraining(case, owner))
    assert (job.state, left()) == ("failed", (0, 0))
    assert "holds no Hostscope model" in job.error


def test_the_command_waits_and_gives_the_verdict(case, owner, reviewed, trainings, capsys):
    owner.is_superuser = True
    owner.save()
    call_command("retrain", case=case.name)
    printed = capsys.readouterr().out
    assert "as good" in printed and "It now reads Case." in printed
