"""What `verify` finds, and which archives `restore` refuses. tests/system/test_backups.py restores real ones."""

import hashlib
import io
import json
from zipfile import ZipFile

import pytest
from django.core.management import call_command

from dashboard import audit
from dashboard.correcting.corrections import Change, correct
from dashboard.models import Correction, ModelVersion, Span, Upload
from dashboard.safekeeping import backing_up
from dashboard.safekeeping.archive import check_members, open_backup
from dashboard.safekeeping.backing_up import back_up_to
from extraction.errors import InputError
from tests.samples import ADVERT


@pytest.fixture
def upload(case, owner, ingest):
    upload = ingest(ADVERT)
    correct(case, owner, [Change(case.posts.get(), "body", 0, len("Предлагаем"), "service")], "Labelled")
    for log in (None, case.pk, case.pk):
        audit.write(log, "owner", "view", {})
    yield upload
    upload.path.unlink(missing_ok=True)  # the next test's has the same name


@pytest.fixture
def backup(db, tmp_path):
    back_up_to(path := tmp_path / "backup.zip")
    return path


def verified():
    output = io.StringIO()
    try:
        call_command("verify", stdout=output)
    except InputError as error:
        return f"{output.getvalue()}{error}"
    return output.getvalue()


def rewrite(path, old, new):
    path.chmod(0o600)
    path.write_bytes(path.read_bytes().replace(old, new, 1))


def test_verify_finds_nothing_in_a_sound_case_and_prints_where_its_log_ends(upload):
    assert "failed" not in (said := verified())
    assert next(audit.events(upload.case_id)).hash in said


@pytest.mark.parametrize(
    ("damage", "finding"),
    [
        (lambda upload: rewrite(upload.path, b"35$", b"36$"), "has changed."),
        (lambda upload: upload.path.unlink(), "is missing."),
        (lambda upload: upload.posts.update(raw=ADVERT["text"].replace("35$", "36$")), "its text has changed"),
        (lambda upload: Span.objects.filter(label="icq").update(end=len(ADVERT["text"])), "not lie within its text"),
        (lambda upload: Span.objects.filter(label="icq").update(part="title"), "not lie within its text"),
        (lambda upload: Span.objects.filter(label="icq").update(end=0), "not lie within its text"),
        (lambda upload: Correction.objects.update(words="Продаём"), "no longer lies on its words"),
        (lambda upload: ModelVersion.objects.create(version="abc", tagger="crf"), "Model abc is missing"),
        (lambda upload: rewrite(audit.log_of(upload.case_id), b"owner", b"other"), "altered at line 1"),
        (lambda upload: audit.log_of(upload.case_id).unlink(), "missing or empty"),
    ],
)
def test_verify_names_what_is_wrong(upload, damage, finding):
    damage(upload)
    assert finding in (said := verified()) and said.endswith("failed with 1 fault(s).")
    assert "Предлагаем" not in said


def test_what_is_left_of_a_damaged_installation_is_saved(upload, tmp_path):
    upload.path.unlink()
    with pytest.raises(InputError, match="lacks 1 lost file"):
        call_command("backup", tmp_path / "backup.zip", stdout=io.StringIO())
    assert b"kedr" in ZipFile(tmp_path / "backup.zip").read("tables/dashboard_account.jsonl")


def test_an_import_that_is_undone_during_a_backup_is_not_taken_for_lost(upload, tmp_path, monkeypatch):
    named_files = backing_up.named_files

    def then_undone():
        named = named_files()
        upload.path.unlink(missing_ok=True)
        Upload.objects.update(sha256="")
        return named

    monkeypatch.setattr(backing_up, "named_files", then_undone)
    assert back_up_to(tmp_path / "backup.zip") == []
    assert upload.sha256.encode() not in ZipFile(tmp_path / "backup.zip").read("tables/dashboard_upload.jsonl")


def test_a_backup_replaces_only_a_backup(backup, tmp_path):
    back_up_to(backup)
    (evidence := tmp_path / "forum.csv").write_text("post_id,text")
    with pytest.raises(InputError, match="something other than a backup"):
        back_up_to(evidence)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["backup.zip", "forum.csv"]


def refusal(backup, members, listed=True, **changed):
    with ZipFile(backup) as archive:
        content = {name: archive.read(name) for name in archive.namelist()} | members
    manifest = json.loads(content["manifest.json"]) | changed
    if listed:
        manifest["sha256"] |= {name: hashlib.sha256(one).hexdigest() for name, one in members.items()}
    with ZipFile(backup, "w") as archive:
        for name, one in (content | {"manifest.json": json.dumps(manifest)}).items():
            if one is not None:
                archive.writestr(name, one)
    with pytest.raises(InputError) as refused, open_backup(backup) as opened:
        check_members(*opened)
    return str(refused.value)


@pytest.mark.parametrize(
    "name",
    ["../x", "/x", "home/../x", "home/uploads/../../x", "home/uploads//x", "home/uploads/..\\x", "home/setup.lock"],
)
def test_a_path_outside_the_homes_own_folders_is_refused(backup, name):
    assert "has no place" in refusal(backup, {name: b"x"})


@pytest.mark.parametrize(
    ("members", "changed", "cause"),
    [
        ({"home/secret_key": b"other"}, {}, "'home/secret_key' has changed"),
        ({"tables/dashboard_post.jsonl": None}, {}, "'tables/dashboard_post.jsonl' is missing"),
        ({"home/audit/case-9.jsonl": b""}, {}, "not in its manifest"),
        ({}, {"format": 2}, "needs a newer Hostscope"),
        ({}, {"tables": ["dashboard_post"]}, "manifest is damaged"),
    ],
)
def test_a_damaged_backup_is_refused(backup, members, changed, cause):
    assert cause in refusal(backup, members, listed=False, **changed)


def test_a_backup_without_its_end_is_refused(backup):
    backup.write_bytes(backup.read_bytes()[:-100])
    with pytest.raises(InputError, match="its end is missing"), open_backup(backup):
        pass
