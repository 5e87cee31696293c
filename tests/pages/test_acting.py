from django.core.files.uploadedfile import SimpleUploadedFile

from dashboard.models import Job
from tests.samples import ADVERT


def test_a_file_that_is_no_export_gets_one_message_and_leaves_nothing(member, case):
    response = member.post(
        f"/cases/{case.pk}/uploads/", {"files": SimpleUploadedFile("notes.txt", b"shopping list")}, follow=True
    )
    [message] = response.context["messages"]
    assert str(message).startswith("notes.txt: This is no forum export")
    assert not (case.uploads.exists() or case.sources.exists() or case.jobs.exists())


def test_an_upload_shows_progress_and_can_be_cancelled_and_retried(member, case, write_export, finish):
    path = write_export(ADVERT)
    member.post(
        f"/cases/{case.pk}/uploads/", {"files": SimpleUploadedFile(path.name, path.read_bytes()), "source": "Board"}
    )
    member.post(f"/drafts/{case.drafts.get().pk}/", {"import": "", "source": "Board"})
    job = Job.objects.get()
    assert member.get(f"/cases/{case.pk}/progress/").json() == {
        str(job.pk): {"caption": "Waiting for a worker", "percent": 0}
    }
    assert "Not imported" in member.post(f"/jobs/{job.pk}/cancel/", follow=True).text
    member.post(f"/jobs/{job.pk}/retry/")
    assert (finish(job).state, case.sources.get().name) == ("done", "Board")
    assert member.get(f"/uploads/{job.upload_id}/original/").getvalue() == path.read_bytes()


def test_a_verdict_beats_the_score_outlives_an_import_and_can_be_undone(member, case, urls, ingest):
    member.post(urls["verdict"], {"verdict": "not-provider", "note": "a repost"})
    ingest(ADVERT | {"post_id": 50})
    assert not case.providers.exists()
    member.post(urls["verdict"], {"verdict": "undo"})
    account = case.providers.get().accounts.get()
    assert list(account.verdicts.order_by("pk").values_list("is_provider", "note")) == [(False, "a repost"), (None, "")]


def test_an_account_ruled_a_provider_has_all_its_posts_read(member, case, ingest, finish):
    ingest({"text": "Есть в Молдове, оплата Monero"})
    assert case.posts.get().depth == 1
    member.post(f"/accounts/{case.accounts.get().pk}/verdict/", {"verdict": "provider"})
    finish(Job.objects.get(upload=None))
    assert case.providers.get().summary["countries"] == ["MD"]
