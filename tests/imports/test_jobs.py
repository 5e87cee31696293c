from datetime import timedelta

import pytest
from django.utils import timezone

from dashboard import ingest, tagging
from dashboard.cases import own_case
from dashboard.importing.accepting import accept_upload
from dashboard.jobs import ahead, engine, turns
from dashboard.jobs.progress import progress_of
from dashboard.jobs.stages import STAGES
from dashboard.models import Chunk, PostEntry, Span
from dashboard.readers.export import survey
from tests.exported import export_case
from tests.samples import ADVERT


@pytest.fixture
def job(write_export, accept):
    return accept(write_export(ADVERT, *({"text": f"reply {number}"} for number in range(1100))))


def run_until(job, stage):
    while job.stage != stage:
        engine.step(job.pk)
        job.refresh_from_db()


def test_every_chunk_can_run_twice(job, case, finish, monkeypatch):
    for name, stage in STAGES.items():
        twice = stage._replace(run=lambda job, ids, run=stage.run: [run(job, ids), run(job, ids)])
        monkeypatch.setitem(STAGES, name, twice)
    assert finish(job).state == "done"
    assert (case.posts.count(), case.providers.count(), Span.objects.filter(label="icq").count()) == (1101, 1, 1)


def test_progress_only_rises(job, case):
    percents = []
    while engine.step(job.pk) != engine.Step.NOTHING:
        percents.append(progress_of(case.jobs.all())[0].percent)
    assert percents == sorted(percents)
    assert len(set(percents)) > 5
    assert percents[-1] == 100


@pytest.mark.parametrize("stage", ["read", "tag", "profile"])
def test_a_cancelled_job_stops_and_a_retry_finishes_it(job, case, finish, stage):
    run_until(job, stage)
    engine.cancel(job)
    assert finish(job).state == "cancelled"
    engine.retry(job)
    assert finish(job).state == "done"
    assert (export_case(case)["posts"], case.providers.get().summary["countries"]) == (1101, ["MD", "NL"])


def test_a_failure_is_shown_and_can_be_retried(job, finish, monkeypatch):
    with monkeypatch.context() as patched:
        patched.setattr(tagging, "relevance", lambda *_: 1 / 0)
        assert finish(job).state == "failed"
    assert "ZeroDivisionError" in job.error
    engine.retry(job)
    assert finish(job).state == "done"


@pytest.mark.parametrize(("attempts", "outcome"), [(1, "done"), (5, "failed")])
def test_a_dead_workers_chunk_is_run_again_but_not_for_ever(job, finish, attempts, outcome):
    run_until(job, "tag")
    held = job.chunks.filter(pk=job.chunks.first().pk)
    held.update(state="running", deaths=attempts - 1, heartbeat=timezone.now())
    assert (engine.requeue_stale(), finish(job).state) == ([], "active")
    held.update(heartbeat=timezone.now() - timedelta(minutes=1))
    assert (engine.requeue_stale(), finish(job).state) == ([job.pk], outcome)


@pytest.mark.parametrize(
    ("kills", "unread"),
    [
        ("aaa", ""),  # the first two end the whole chunk's attempts, and blame no post
        ("aaabcd", ""),
        ("aaaa", "a"),
        ("aaabbc", "b"),
        ("bbbbddd", "bd"),
    ],
)
def test_a_post_is_blamed_only_for_two_deaths_of_its_own(
    case, write_export, accept, finish, monkeypatch, kills, unread
):
    job, kills = accept(write_export(*({"post_id": name, "text": f"reply {name}"} for name in "abcd"))), list(kills)

    def read_or_die(job, chunk, read=STAGES["tag"].run):
        if kills and case.posts.filter(pk__in=chunk.ids, external_id=kills[0]).exists():
            raise SystemExit(kills.pop(0))
        read(job, chunk)

    monkeypatch.setitem(STAGES, "tag", STAGES["tag"]._replace(run=read_or_die))
    while job.state == "active":
        try:
            finish(job)
        except SystemExit:
            job.chunks.update(heartbeat=timezone.now() - timedelta(minutes=1))
            assert engine.requeue_stale() == [job.pk]
    assert "".join(sorted(case.posts.filter(depth=0).values_list("external_id", flat=True))) == unread
    assert job.error.startswith("All is done but") if unread else job.state == "done"


def test_a_job_finishes_what_a_cancelled_one_has_unsettled(job, case, write_export, accept, finish):
    run_until(job, "threads")
    engine.step(job.pk)
    other = accept(write_export({"post_id": "late", "text": "up", "date": "2021-01-01"}))
    run_until(other, "threads")
    engine.cancel(other)
    assert finish(job).state == "done"
    assert (case.posts.filter(depth=0).count(), case.providers.count()) == (0, 1)


@pytest.mark.parametrize("loses_spool", [False, True])
def test_reading_goes_on_exactly_where_it_broke_off(job, case, finish, monkeypatch, loses_spool):
    store = ingest.store_posts
    with monkeypatch.context() as patched:
        patched.setattr(
            ingest, "store_posts", lambda upload, *rest: 1 / 0 if upload.rows_read else store(upload, *rest)
        )
        assert (finish(job).state, case.posts.count()) == ("failed", 1000)
    if loses_spool:
        job.upload.spool.unlink()
    engine.retry(job)
    assert finish(job).state == "done"
    assert case.uploads.get().summary == "1,101 imported, 0 duplicate, 0 rejected"
    assert not job.upload.spool.exists()


def test_posts_tagged_while_the_file_is_read_end_as_if_they_had_waited(owner, write_export, finish, monkeypatch):
    """Later rows bring one thread's opening post and another's title."""
    asking = {"thread_id": 2, "thread_title": "", "author": "sosna", "text": "От 20$ в месяц, пишите: ICQ 700100300"}
    early = [{"text": "спасибо", "date": "2020-03-01"}, asking | {"text": "?", "author": "elk"}, asking]
    late = [ADVERT | {"date": "2019-01-01"}, asking | {"thread_title": "Абузоустойчивый хостинг, VPS", "text": "ап"}]
    path = write_export(*early, *({"thread_id": 3, "text": f"reply {number}"} for number in range(40)), *late)
    monkeypatch.setattr(ingest, "_BATCH_ROWS", 10)
    monkeypatch.setattr(ahead, "TAGGING_AHEAD", ahead.TAGGING_AHEAD._replace(chunk_size=10))
    store, tagged = ingest._store, []

    def store_and_let_another_process_work(upload, batch):
        store(upload, batch)
        while engine.step(upload.job.pk) == engine.Step.WORKED:
            pass
        tagged.append(upload.posts.exclude(depth=0).count())

    def result(name):
        case = own_case(owner, name)
        assert finish(accept_upload(case, owner, survey(path, path.name), path.name, "forum")).state == "done"
        posts = case.posts.order_by("line", "spans__part", "spans__start")
        spans = ("spans__part", "spans__label", "spans__value")
        return (
            list(posts.values_list("depth", "opens_thread", "role", "seller_score", "is_offer", *spans)),
            list(PostEntry.objects.filter(case=case).order_by("post").values_list("words")),
            list(case.accounts.order_by("name").values_list("name", "seller_score", "post_count")),
        )

    in_turn = result("In turn")
    monkeypatch.setattr(ingest, "_store", store_and_let_another_process_work)
    assert result("Ahead") == in_turn
    assert tagged[:3] == [10, 20, 30]


def test_a_busy_account_gets_a_turn_of_its_own(case, ingest, monkeypatch):
    upload = ingest(*({"author": name, "text": f"ап {number}"} for number, name in enumerate("abcccccd")))
    monkeypatch.setattr(turns, "_POSTS_A_TURN", 3)
    names, taken = dict(case.accounts.values_list("pk", "name")), []
    turns.in_turns(lambda _, ids: taken.append("".join(map(names.get, ids))))(upload.job, Chunk(ids=list(names)))
    assert taken == ["ab", "c", "d"]
