import csv
import hashlib
import io
import json
import tarfile
from datetime import UTC, datetime, timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from dashboard.importing import drafts
from dashboard.models import Job
from dashboard.readers import containers
from dashboard.views import drafts as views

DOUBTFUL = "author,date,text\nlis,03/04/2019 12:00,a\n"


@pytest.fixture(autouse=True)
def home(settings, tmp_path, client, owner):
    settings.HOSTSCOPE_HOME = tmp_path
    client.force_login(owner)


@pytest.fixture
def drop(client, case):
    def run(content, name="board.csv", encoding="utf-8"):
        file = SimpleUploadedFile(name, content.encode(encoding))
        return client.post(f"/cases/{case.pk}/uploads/", {"files": file}, follow=True)

    return run


@pytest.fixture
def answer(client, case, finish):
    """Presses Import, and returns the job if one was started."""

    def run(button="import", **choices):
        jobs = list(Job.objects.values_list("pk", flat=True))
        client.post(f"/drafts/{case.drafts.latest('pk').pk}/", {button: ""} | choices)
        job = Job.objects.exclude(pk__in=jobs).first()
        return job and finish(job)

    return run


def test_the_preview_shows_posts_as_they_will_appear_and_stores_nothing(drop, case):
    page = drop("author,text,translation\nlis,[quote]<a>да[/quote][url=x.example]тут[/url],<script>here\n").text
    assert 'class="quote"' in page and 'data-target="x.example"' in page and "<script>here" not in page
    assert not (case.uploads.exists() or case.sources.exists() or case.jobs.exists())


def test_a_doubt_is_asked_once_for_a_source_and_proof_beats_the_memory(drop, answer, case):
    assert "could be day first or month first" in drop(DOUBTFUL).text
    assert answer() is None
    assert answer(date_order="mdy", time_zone="UTC+3").state == "done"
    for rows in ("lis,05/06/2019 12:00,b\n", "lis,07/08/2019 12:00,c\nlis,27/08/2019 12:00,d\n"):
        drop("author,date,text\n" + rows)
        assert answer().state == "done"
    assert [f"{post.date:%m-%d %H}" for post in case.posts.order_by("raw")] == [
        "03-04 09",
        "05-06 09",
        "08-07 09",
        "08-27 09",
    ]
    assert "could be day first" in drop(DOUBTFUL, "other.csv").text


def test_columns_are_remembered_only_for_a_file_of_the_same_shape(drop, answer, case):
    drop("author,text,note\nlis,a,b\n")
    answer(**{"column-text": "=note"})
    for content in ("author,text,note\nlis,c,d\n", "author,note,text,id\nlis,e,f,1\n"):
        drop(content)
        answer()
    assert sorted(case.posts.values_list("raw", flat=True)) == ["b", "d", "f"]


def test_a_remembered_encoding_settles_a_doubt_but_misreads_nothing(drop, answer, case):
    long = "Сдаём в аренду выделенные серверы, пишите в личные сообщения. " * 9
    drop("author,text\nlis,да\n", encoding="koi8-r")
    answer(encoding="koi8-r")
    for text, encoding in (("Ап", "koi8-r"), ("нет", "utf-8")):
        drop(f"author,text\nlis,{text}\n", encoding=encoding)
        answer()
    assert [post.raw for post in case.posts.order_by("pk")] == ["да", "Ап", "нет"]
    assert "but koi8-r was chosen" in drop(f'author,text\nlis,"{long}"\n', encoding="cp1251").text


def test_relative_dates_need_a_capture_date(drop, answer, case):
    assert "stay unknown unless you give the capture date" in drop('author,date,text\nlis,"Вчера, 23:15",a\n').text
    answer(captured="2020-01-01")
    assert case.posts.get().date == datetime(2019, 12, 31, 23, 15, tzinfo=UTC)


def test_a_doubt_beyond_the_head_stops_the_job_before_anything_is_stored(drop, answer, case, client, monkeypatch):
    monkeypatch.setattr(containers, "HEAD_BYTES", 500)
    rows = "".join(f"lis,,post {number}\n" for number in range(100))
    assert "Only the beginning" in drop(f"author,date,text\n{rows}lis,03/04/2019,last\n").text
    assert (answer().state, case.posts.count()) == ("failed", 0)
    assert "Open its preview" in client.get(f"/cases/{case.pk}/uploads/").text
    assert "03/04/2019 on line 102" in client.get(f"/drafts/{case.drafts.get().pk}/").text
    assert answer(date_order="dmy").state == "done"
    assert (case.posts.count(), case.uploads.count(), case.drafts.count()) == (101, 1, 0)


def test_a_big_file_whose_head_shows_nothing_is_previewed_by_a_job(drop, answer, case, client, monkeypatch):
    monkeypatch.setattr(containers, "HEAD_BYTES", 100)
    assert 'name="import"' not in drop("author,text\n" + "\n" * 200 + "lis,deep inside\n").text
    assert (answer("check").state, case.posts.count()) == ("failed", 0)
    assert "deep inside" in client.get(f"/drafts/{case.drafts.get().pk}/").text
    assert (answer(source="Named late").state, case.posts.get().thread.source.name) == ("done", "Named late")


def test_many_files_in_pieces_are_one_job_and_stay_provable(client, case, answer, monkeypatch):
    monkeypatch.setattr(views, "_PIECE_BYTES", 200)
    files = {f"{name}.csv": f"author,text\nlis,{name * 150}\n".encode() for name in "abc"} | {"empty.csv": b""}
    listed = {"source": "", "files": [[name, len(content)] for name, content in files.items()]}
    urls = client.post(f"/cases/{case.pk}/drafts/", json.dumps(listed), "application/json").json()
    whole = b"".join(files.values())
    replies = [
        client.post(f"{urls['pieces']}?piece={n}", whole[200 * n : 200 * n + 200], "application/octet-stream").json()
        for n in (0, 2, 1, 1, 2)
    ]
    assert ["problem" in reply for reply in replies] == [False, True, False, False, False]
    upload = answer().upload
    assert (case.accounts.count(), upload.source_names) == (3, ["a", "b", "c"])
    with tarfile.open(upload.path) as kept:
        assert {entry.name: kept.extractfile(entry).read() for entry in kept} == files
    page = client.get(f"/posts/{case.posts.get(raw='b' * 150).pk}/").text
    assert hashlib.sha256(files["b.csv"]).hexdigest() in page
    assert "4 files: 3 read, 1 left out" in client.get(f"/uploads/{upload.pk}/").text


def test_rejected_rows_download_as_text_without_password_hashes(drop, answer, client):
    drop(f"id,author,text\n1,lis,a\n2,=1+1,b,$2y$10${'x' * 53},{'5f' * 16}\n3,{'n' * 201},+7 mend me\n")
    reply = client.get(f"/uploads/{answer().upload.pk}/rejected.csv")
    downloaded = reply.getvalue().decode("utf-8-sig")
    broken, long = csv.DictReader(io.StringIO(downloaded))
    assert broken["as_in_the_file"].replace(" ", "").strip() == "2,=1+1,b,[hash],[hash]"
    assert (long["rejected_line"], long["post_id"], long["text"]) == ("4", "3", "'+7 mend me")
    drop(downloaded.replace("n" * 201, "kedr"), "mended.csv")
    assert answer(source="board").upload.posts.get().account.name == "kedr"


def test_a_draft_that_nobody_confirms_is_deleted(drop, case, django_capture_on_commit_callbacks):
    drop(DOUBTFUL)
    old = case.drafts.get()
    case.drafts.update(changed_at=timezone.now() - timedelta(days=2))
    drop(DOUBTFUL)
    with django_capture_on_commit_callbacks(execute=True):
        case.drafts.update(changed_at=timezone.now() - timedelta(days=2))
        fresh = case.drafts.get()
        drafts.forget_old_drafts()
    assert fresh.key != old.key and not case.drafts.exists() and not fresh.folder.exists()


@pytest.mark.parametrize(
    "choice", [{"time_zone": "Mars"}, {"captured": "soon"}, {"encoding": "rot13"}, {"format": "x"}, {"date_order": "y"}]
)
def test_a_bad_choice_gets_a_message(drop, client, case, choice):
    drop("author,text\nlis,a\n")
    reply = client.post(f"/drafts/{case.drafts.get().pk}/", {"import": ""} | choice, follow=True)
    assert len(reply.context["messages"]) == 1 and not case.jobs.exists()
