from datetime import UTC, datetime

import pytest

from dashboard import audit
from dashboard.correcting.corrections import Change, correct
from dashboard.importing import drafts, undoing
from dashboard.importing.accepting import accept_upload
from dashboard.importing.undoing import undo_import
from dashboard.jobs import engine
from dashboard.models import Account, Correction, Holding, Span
from dashboard.providers import record_verdict
from dashboard.readers.containers import Given
from dashboard.readers.export import examine, survey
from dashboard.readers.files import Options
from tests.samples import ADVERT


@pytest.fixture(autouse=True)
def home(settings, tmp_path):
    settings.HOSTSCOPE_HOME = tmp_path


@pytest.fixture
def undo(owner, finish):
    def run(upload):
        job = finish(undo_import(upload, owner))
        assert job.state == "done", job.error

    return run


def current(case):
    return sorted(case.posts.filter(superseded=False).values_list("raw", flat=True))


def test_it_leaves_an_empty_case_and_a_line_in_the_log(case, ingest, undo, django_capture_on_commit_callbacks):
    upload = ingest(ADVERT, {"text": "беру"}, {"text": "", "author": ""})
    with django_capture_on_commit_callbacks(execute=True):
        undo(upload)
    left = [case.posts, case.threads, case.accounts, case.identifiers, case.providers, case.sources, case.uploads]
    assert [rows.count() for rows in left] == [0] * 7
    assert not upload.path.exists()
    assert next(audit.events(case.pk, action="undo import")).details["sha256"] == upload.sha256


def test_what_a_later_upload_also_held_passes_to_it(case, ingest, undo):
    first = ingest({"text": "a", "date": "2020-03-04"}, {"text": "b"})
    later = ingest({"post_id": 7, "text": "c"}, {"post_id": 1, "text": "a", "date": "2020-04-03"})
    undo(first)
    later.refresh_from_db()
    assert (current(case), later.imported, later.duplicates) == (["a", "c"], 2, 0)
    post = case.posts.get(raw="a")
    assert (post.upload, post.line, post.date.month) == (later, 3, 4)
    undo(later)
    assert current(case) == []


def test_undoing_the_later_upload_leaves_what_it_only_repeated(case, ingest, undo):
    first = ingest({"text": "a"})
    undo(ingest({"text": "a"}))
    assert current(case) == ["a"] and first.path.exists()


def test_the_earlier_version_and_its_profile_come_back(case, ingest, undo):
    ingest(ADVERT)
    before = case.providers.get().summary
    undo(ingest(ADVERT | {"text": ADVERT["text"] + "\nJabber: new@example.org"}))
    assert current(case) == [ADVERT["text"]]
    assert case.providers.get().summary == before
    assert not case.identifiers.filter(value="new@example.org").exists()


def test_a_contact_goes_back_to_its_remaining_claimant(case, ingest, undo):
    ingest({"author": "buyer", "thread_id": 2, "text": "пишите в аську ICQ 700100200"})
    before = list(Holding.objects.values_list("account", "claims"))
    undo(ingest(ADVERT))
    assert list(Holding.objects.values_list("account", "claims")) == before
    assert [one.claimants + one.repeaters for one in case.identifiers.all()] == [1]


def test_a_thread_takes_the_title_of_the_upload_that_stays(case, ingest, undo):
    misread = ingest({"text": "misread", "thread_title": "юПЕМДЮ"})
    ingest({"text": "read", "thread_title": "Аренда"})
    undo(misread)
    assert case.threads.get().title == "Аренда"


def test_peoples_work_outlives_an_undo_and_a_new_import(case, owner, write_export, undo, finish):
    path = write_export(ADVERT | {"post_id": "", "date": "03/04/2019"}, {"text": "беру", "date": ""})
    job = finish(accept_upload(case, owner, survey(path, "a.csv", date_order="mdy"), "a.csv", "forum"))
    correct(case, owner, [Change(case.posts.earliest("pk"), "body", 0, len("Предлагаем"), "support")], "Marked")
    record_verdict(Account.objects.get(name="kedr"), owner, True, "seen in person")
    undo(job.upload)
    assert (case.posts.count(), case.accounts.get().verdicts.get().note) == (0, "seen in person")

    draft = case.drafts.get()
    drafts.choose(draft, draft.choices)
    assert "date_order" in draft.findings["questions"]  # the wrong answer is forgotten
    drafts.choose(draft, draft.choices | {"date_order": "dmy"})
    assert finish(drafts.confirm(draft, owner)).state == "done"
    assert Correction.objects.get().post.date.month == 4
    assert Span.objects.get(tagger="person").words == "Предлагаем"
    assert case.providers.get().accounts.get().ruled_provider


def test_a_correction_moves_to_a_repost_that_stays(case, owner, ingest, undo):
    first = ingest(ADVERT)
    ingest(ADVERT | {"post_id": 9, "thread_id": 9})
    correct(case, owner, [Change(first.posts.get(), "body", 0, len("Предлагаем"), "support")], "Marked")
    undo(first)
    assert Correction.objects.get().post == case.posts.get()


def test_an_undo_that_was_stopped_goes_on(case, owner, ingest, finish, monkeypatch):
    upload, remove = ingest(*({"text": f"post {number}"} for number in range(5))), undoing._remove
    job = undo_import(upload, owner)
    with monkeypatch.context() as patched:
        patched.setattr(undoing, "_BATCH_POSTS", 2)
        patched.setattr(undoing, "_remove", lambda *arguments: [remove(*arguments), engine.cancel(job)])
        assert (finish(job).state, case.posts.count()) == ("cancelled", 3)
    engine.retry(job)
    assert (finish(job).state, case.posts.count()) == ("done", 0)


def test_an_import_can_be_undone_while_it_runs(case, write_export, accept, undo):
    job = accept(write_export(ADVERT))
    while not case.posts.exists():
        engine.step(job.pk)
    undo(job.upload)
    assert not case.accounts.exists()


def test_a_later_capture_takes_an_edit_back_until_it_is_undone(case, owner, write_export, finish, undo):
    def capture(text, year):
        path = write_export({"text": text})
        export = examine([Given(path, path.name)], Options(captured=datetime(year, 1, 1, tzinfo=UTC))).settled()
        return finish(accept_upload(case, owner, export, path.name, "forum")).upload

    capture("a", 2021), capture("b", 2022), capture("a", 2021)
    assert current(case) == ["b"]
    reverting = capture("a", 2023)
    assert current(case) == ["a"]
    undo(reverting)
    assert current(case) == ["b"]


def test_a_translation_goes_with_the_copy_that_brought_it(case, accept, finish, undo, tmp_path):
    (plain := tmp_path / "plain.csv").write_text("post_id,author,text\n1,lis,беру\n")
    (copy := tmp_path / "copy.csv").write_text("post_id,author,text,translation\n1,lis,беру,I take it\n")
    finish(accept(plain))
    upload = finish(accept(copy)).upload
    assert case.posts.get().translation == "I take it"
    undo(upload)
    assert case.posts.get().translation == ""


def test_a_titles_correction_does_not_come_back_on_another_title(case, owner, ingest, undo):
    upload = ingest(ADVERT)
    correct(case, owner, [Change(case.posts.get(), "title", 0, len("Абузоустойчивые"))], "Deleted")
    undo(upload)
    ingest(ADVERT | {"author": "sosna", "thread_title": "Продаю серверы"})
    assert not Correction.objects.exists()


@pytest.mark.parametrize(
    ("brought", "undone", "shown"),
    [
        (["", "B", "C"], [1, 2], ["C", ""]),
        (["", "B", "C"], [2, 1], ["B", ""]),
        (["", "B", "C"], [0, 2], ["B", "B"]),
        (["A", "B", ""], [0, 1], ["B", ""]),
        (["A", "B"], [1], ["A"]),
    ],
)
def test_a_translation_is_the_first_of_the_uploads_that_remain(
    case, accept, finish, undo, tmp_path, brought, undone, shown
):
    uploads = []
    for number, translation in enumerate(brought):
        (path := tmp_path / f"{number}.csv").write_text(f"post_id,author,text,translation\n1,lis,беру,{translation}\n")
        uploads.append(finish(accept(path)).upload)
    for number, translation in zip(undone, shown, strict=True):
        undo(uploads[number])
        assert case.posts.get().translation == translation
