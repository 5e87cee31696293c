import pytest

from dashboard.models import Job
from dashboard.readers import containers
from tests.api_client import Api


@pytest.fixture
def api(owner):
    return Api(owner)


@pytest.fixture
def wait(api, finish):
    return lambda job: api.get(f"jobs/{finish(Job.objects.get(pk=job['id'])).pk}/")


def test_a_case_is_created_once(api):
    made = api.post("cases/", 201, name="Дело")
    assert api.post("cases/", 200, name="Дело") == made
    assert api.get(f"cases/{made['id']}/")["role"] == "owner"


def test_files_are_imported_reported_and_undone(api, case, write_export, wait):
    first, second = write_export({"text": "раз"}), write_export({"post_id": 2, "text": "два"})
    second.write_bytes(second.read_bytes() + b"1,2,3,4,5,6,7,8,9,10,11\r\n")
    job = wait(api.upload(case, first, second, source="Форум"))
    assert (job["state"], job["percent"]) == ("done", 100)
    path = f"uploads/{job['upload_id']}/"
    report = api.get(path)
    assert (report["imported"], report["rejected"], report["source_names"]) == (2, 1, ["Форум"])
    assert api.every(f"cases/{case.pk}/uploads/") == [report]
    assert [one["name"] for one in api.every(path + "files/", limit=1)] == [first.name, second.name]
    assert [(one["member"], one["line"]) for one in api.every(path + "rejected/")] == [(1, 3)]
    assert wait(api.post(path + "undo/", 202))["state"] == "done"
    assert not case.posts.exists()


def test_an_ambiguous_file_says_what_to_answer(api, case, write_export, wait):
    asked = api.upload(case, write_export({"text": "раз", "date": "03/04/2020"}), status=409, source="Форум")
    assert (asked["code"], list(asked["fields"])) == ("question", ["date_order"])
    assert api.get(asked["url"].removesuffix("import/"))["questions"] == asked["fields"]
    assert api.post(asked["url"], 409)["fields"] == asked["fields"]
    api.post(asked["url"], 422, date_order="sideways")
    job = api.post(asked["url"], 202, date_order="mdy")
    assert api.post(asked["url"], 409, date_order="mdy")["code"] == "conflict"
    wait(job)
    assert (case.posts.get().date.month, case.sources.get().name) == (3, "Форум")


def test_a_question_beyond_the_head_is_reached_from_the_failed_job(api, case, tmp_path, wait, monkeypatch):
    monkeypatch.setattr(containers, "HEAD_BYTES", 500)
    rows = "".join(f"lis,,post {number}\n" for number in range(100))
    (path := tmp_path / "long.csv").write_text(f"author,date,text\n{rows}lis,03/04/2019,last\n")
    job = wait(api.upload(case, path))
    assert (job["state"], list(api.get(f"drafts/{job['draft_id']}/")["questions"])) == ("failed", ["date_order"])
    assert wait(api.post(f"drafts/{job['draft_id']}/import/", 202, date_order="dmy"))["state"] == "done"
    assert (case.posts.count(), case.uploads.count()) == (101, 1)


def test_a_draft_can_be_discarded(api, case, write_export):
    asked = api.upload(case, write_export({"text": "раз", "date": "03/04/2020"}), status=409)
    assert api.client.delete(asked["url"].removesuffix("import/")).status_code == 204
    assert not case.drafts.exists()


def test_columns_can_be_named(api, case, tmp_path, wait):
    (path := tmp_path / "odd.csv").write_text("author,text,other\nlis,не то,это\n", encoding="utf-8")
    api.upload(case, path, status=422, columns="[")
    wait(api.upload(case, path, columns='{"text": "other"}'))
    assert case.posts.get().text == "это"


def test_what_cannot_be_imported_leaves_nothing(api, case, tmp_path):
    (path := tmp_path / "empty.csv").touch()
    assert "empty" in api.upload(case, path, status=422)["message"]
    assert "klingon" in api.upload(case, path, status=422, encoding="klingon")["message"]
    assert "time_zone" in api.upload(case, path, status=422, timezone="UTC")["message"]
    assert list(api.upload(case, status=422)["fields"]) == ["files"]
    api.upload(case, *[path] * 101, status=413)
    assert not case.drafts.exists()


def test_a_job_is_cancelled_and_retried(api, case, write_export, wait):
    job = api.upload(case, write_export({"text": "раз"}))
    assert api.post(f"jobs/{job['id']}/cancel/")["state"] == "cancelled"
    assert api.every(f"cases/{case.pk}/jobs/", state="active") == []
    assert api.post(f"jobs/{job['id']}/retry/")["state"] == "active"
    assert [wait(job)] == api.every(f"cases/{case.pk}/jobs/", state="done")
