import pytest

from dashboard import tagging
from dashboard.importing.undoing import undo_import
from dashboard.jobs import engine
from dashboard.models import Post
from dashboard.watching import watches
from dashboard.watching.checking import read_list
from dashboard.watching.screening import screen
from tests.samples import ADVERT

NEWCOMER = ADVERT | {
    "post_id": 9,
    "thread_id": 9,
    "thread_title": "Серверы в Панаме",
    "author": "iney",
    "text": "Предлагаем абузоустойчивые VPS в Панаме от 20$ в месяц. Jabber: desk@iney.example",
}


@pytest.fixture
def watch(case, owner):
    return lambda pasted: watches.watch_selectors(case, owner, read_list(pasted))


def reports(case):
    alerts = case.alerts.order_by("pk")
    return [(alert.watch.title, [finding["text"] for finding in alert.findings]) for alert in alerts]


def test_a_domain_alerts_on_its_subdomain_and_not_on_a_longer_name(case, ingest, watch):
    watch("example.com")
    ingest({"text": "see example.community.test"}, {"text": "see my.example.com"})
    assert [Post.objects.get(pk=pk).raw for pk in case.alerts.get().posts] == ["see my.example.com"]


def test_it_reports_only_what_an_upload_added_and_who_claims_it(case, ingest, watch):
    ingest(ADVERT)
    assert (watch("700100200\niney.example\nINEY\n192.0.2.0/24"), watch("ICQ 700-100-200")) == (4, 0)
    again = ADVERT, ADVERT | {"author": "sova", "text": "[quote=kedr]ICQ 700100200[/quote]стукнул"}, NEWCOMER
    ingest(*again)
    ingest(*again)
    assert reports(case) == [
        ("700100200", ["ICQ 700100200: only repeated by sova"]),
        ("iney.example", ["Jabber desk@iney.example: claimed by iney"]),
        ("INEY", ["Posts by the account iney"]),
    ]


def test_a_provider_reports_its_changes_once_though_the_chunk_runs_twice(case, owner, ingest):
    ingest(ADVERT)
    watches.watch_provider(case.providers.get(), owner)
    upload = ingest(ADVERT | {"text": ADVERT["text"].replace("35$", "90$")})
    assert watches.unseen_count(case) == 1
    watches.mark_alerts(case, owner, [case.alerts.get().pk])
    screen(upload)
    assert reports(case) == [("kedr", ["Changed price: 35 USD / month → 90 USD / month"])]
    assert watches.unseen_count(case) == 0


@pytest.mark.parametrize(("scope", "findings"), [("posts", []), ("providers", ["iney now matches"])])
def test_a_saved_search_reports_its_new_results(case, owner, ingest, scope, findings):
    ingest(ADVERT)
    watches.watch_search(case.saved_searches.create(name="VPS", scope=scope, query="q=VPS"), owner)
    ingest(NEWCOMER, {"post_id": 20, "thread_id": 20, "text": "Куда поехать летом?"})
    assert reports(case) == [("VPS", findings)]
    assert case.alerts.get().posts == [case.posts.get(external_id="9").pk]


def test_an_undone_import_takes_its_alerts_along_and_leaves_the_watches(case, owner, ingest, finish, watch):
    watch("kedr.example")
    upload = ingest(ADVERT)
    watches.watch_provider(case.providers.get(), owner)
    assert finish(undo_import(upload, owner)).state == "done"
    assert reports(case) == []
    ingest(ADVERT)
    assert [title for title, _ in reports(case)] == ["kedr.example", "kedr"]


def test_an_alert_passes_to_the_upload_that_inherits_its_post(case, owner, ingest, finish, watch):
    watch("kedr.example")
    first, second = ingest(ADVERT), ingest(ADVERT, NEWCOMER)
    finish(undo_import(first, owner))
    assert case.alerts.get().upload == second


def test_a_cancelled_upload_is_checked_by_the_job_that_reads_its_posts(case, accept, write_export, ingest, watch):
    watch("kedr.example")
    job = accept(write_export(ADVERT))
    while not case.posts.exists():
        engine.step(job.pk)
    engine.cancel(job)
    ingest(ADVERT, NEWCOMER)
    assert case.alerts.get().upload == job.upload


def test_a_post_that_breaks_a_tagger_does_not_silence_the_watchlist(
    case, watch, accept, write_export, finish, monkeypatch
):
    def relevance(title, text, real=tagging.relevance):
        return 1 / 0 if "700100999" in text else real(title, text)

    watch("desk@iney.example\n700100999")
    with monkeypatch.context() as patched:
        patched.setattr(tagging, "relevance", relevance)
        job = finish(accept(write_export(NEWCOMER, {"text": "ICQ 700100999"})))
    assert (job.state, case.alerts.count()) == ("failed", 1)
    engine.retry(job)
    assert (finish(job).state, case.alerts.count()) == ("done", 2)
