"""Each fault ends in the result of an undisturbed run, or in a failure that says so and can be retried."""

import csv
import os
import random
import resource
import signal
import subprocess
import time
from contextlib import nullcontext
from pathlib import Path

import pytest

from tests.samples import ADVERT
from tests.system.faults.rig import Rig
from tests.system.installation import MANAGE, scratch_postgres

POSTS = 1100


@pytest.fixture(scope="module")
def forum(tmp_path_factory):
    """More than one batch of rows and chunk of posts, with two sellers who share their contacts."""
    path = tmp_path_factory.mktemp("forum") / "forum.csv"
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["post_id", "thread_id", "thread_title", "author", "date", "text"])
        for number, (author, tail) in enumerate([("kedr", ""), ("sosna", "\nhemlock")]):
            writer.writerow([number, number, ADVERT["thread_title"], author, "2020-01-01", ADVERT["text"] + tail])
        for number in range(2, POSTS):
            writer.writerow([number, 2 + number % 7, "Talk", f"user{number % 9}", "2020-01-02", f"reply {number}"])
    return path


@pytest.fixture(scope="module", params=["sqlite", "postgresql and redis"])
def rig(request, tmp_path_factory, forum):
    with nullcontext() if request.param == "sqlite" else scratch_postgres() as url:
        rig = Rig(tmp_path_factory.mktemp("faults"), url)
        try:
            rig.call("send", job := rig.call("accept", forum, "Undisturbed"))
            rig.start_worker()
            rig.ended(job)
            rig.undisturbed = rig.call("result", "Undisturbed")
            assert (len(rig.undisturbed["posts"]), rig.undisturbed["links"]) == (POSTS, [[["kedr", "sosna"], "strong"]])
            yield rig
        finally:
            rig.close()


@pytest.fixture
def job(rig, forum, request):
    """It has not been sent. However the test disturbs it, it must end as the undisturbed one did."""
    rig.start_worker()
    yield (job := rig.call("accept", forum, request.node.name))
    assert rig.ended(job)["state"] == "done"
    assert rig.call("result", request.node.name) == rig.undisturbed


def begin(rig, job):
    rig.call("send", job)
    rig.wait_for(lambda: rig.call("state", job)["stage"])


def moments(rig):
    """Numbers of writes. `FAULT_SEED` tries others."""
    return random.Random(f"{os.environ.get('FAULT_SEED')}{bool(rig.redis)}").sample(range(3, 30), 3)


def test_a_message_delivered_many_times(rig, job):
    rig.call("send", job, 6)


def test_an_idle_worker_uses_next_to_no_cpu_and_its_queue_empties(rig):
    def ticks():
        stats = (Path(f"/proc/{pid}/stat").read_text().split() for pid in rig.worker_processes())
        return sum(int(stat[13]) + int(stat[14]) for stat in stats)

    rig.start_worker()
    rig.wait_for(lambda: rig.queued() == 0)
    before = ticks()
    time.sleep(2)
    assert (ticks() - before) / os.sysconf("SC_CLK_TCK") < 0.2 and rig.queued() == 0


def test_the_queue_restarted_empty(rig, job):
    os.killpg(rig.worker.pid, signal.SIGSTOP)  # stopped, so that the message is still in the queue
    rig.call("send", job)
    try:
        rig.empty_the_queue()
    finally:
        os.killpg(rig.worker.pid, signal.SIGCONT)


def test_the_database_away_for_a_while(rig, job):
    begin(rig, job)
    with rig.database_away():
        time.sleep(4)


def test_a_full_disk(rig, job):
    rig.call("lose_spool", job)
    rig.call("send", job)
    for limit, seconds in ((0, 3), (resource.RLIM_INFINITY, 0)):
        for pid in rig.worker_processes():
            resource.prlimit(pid, resource.RLIMIT_FSIZE, (limit, resource.RLIM_INFINITY))
        time.sleep(seconds)
    if error := rig.ended(job)["error"]:
        assert "File too large" in error or "disk I/O error" in error  # as the system, or a scratch database, says it
        rig.call("retry", job)


@pytest.mark.parametrize("how", ["raise", "crash"])
def test_a_post_that_breaks_a_tagger(rig, job, request, how):
    (poison := rig.folder / "poison").write_text(how)
    rig.call("send", job)
    try:
        assert "All is done but for these posts" in rig.ended(job)["error"]
    finally:
        poison.unlink()
    posts = rig.call("result", request.node.name)["posts"]
    assert [number for number, depth, *_ in posts if not depth] == ["1"]
    assert "hemlock" not in rig.log.read_text()
    rig.call("retry", job)


def test_a_worker_killed_at_any_moment(rig, job):
    def is_killed_or_ended():
        rig.restart_worker_if_killed()  # the sweep writes too, so the last kill may have met the main process
        return not countdown.exists() or rig.call("state", job)["state"] != "active"

    countdown = rig.folder / "kill-after"
    rig.call("send", job)
    for writes in moments(rig):
        countdown.write_text(str(writes))
        rig.wait_for(is_killed_or_ended)
    countdown.unlink(missing_ok=True)
    rig.kill_worker()
    rig.start_worker()


def test_a_worker_killed_as_it_sends_for_a_forgotten_job(rig, job):
    """The job is not sent, so the first write is the sweep's, in the worker's main process."""
    (rig.folder / "kill-after").write_text("1")
    rig.wait_for(rig.restart_worker_if_killed)


def test_four_imports_at_once(rig, forum):
    rig.start_worker()
    jobs = {name: rig.call("accept", forum, name) for name in "ABCD"}
    for job in jobs.values():
        rig.call("send", job)
    for name, job in jobs.items():
        rig.ended(job)
        assert rig.call("result", name) == rig.undisturbed


def test_an_ingest_killed_at_any_moment_and_run_again(rig, forum):
    rig.kill_worker()
    for writes in moments(rig):
        (rig.folder / "kill-after").write_text(str(writes))
        killed = subprocess.run([*MANAGE, "ingest", forum, "--case", "Killed"], env=rig.env, capture_output=True)
        assert killed.returncode == -signal.SIGKILL, killed.stderr
    rig.run("ingest", forum, "--case", "Killed")
    assert rig.call("result", "Killed") == rig.undisturbed
