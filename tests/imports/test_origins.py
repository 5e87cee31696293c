"""A post is cited by a file that its uploader holds."""

import hashlib
import io
import json
import zipfile

import openpyxl
import pytest

from dashboard.exports.formats import write_export as export
from dashboard.importing.accepting import accept_upload
from dashboard.readers.containers import files_under
from dashboard.readers.export import examine
from dashboard.readers.files import Options
from tests.api_client import Api
from tests.samples import ADVERT


@pytest.fixture
def files(write_export):
    return [write_export({"text": "Hello", "post_id": 9}, name="en.csv"), write_export(ADVERT, name="ru.csv")]


@pytest.fixture
def upload(case, owner, finish):
    def run(paths):
        read = examine(files_under(paths), Options())
        return finish(accept_upload(case, owner, read, read.name, "forum")).upload

    return run


def sha256(path):
    return hashlib.sha256(path.read_bytes()).hexdigest()


def exported(case, owner, format, **options):
    export(case, owner, format, file := io.BytesIO(), case.providers.get(), **options)
    if format == "xlsx":
        return str([list(sheet.values) for sheet in openpyxl.load_workbook(file)])
    return file.getvalue().decode()


def post_page(client, case, owner):
    client.force_login(owner)
    return client.get(f"/posts/{case.posts.get(account__name=ADVERT['author']).pk}/").content.decode()


def test_files_given_together_are_cited_each_by_its_own_name_and_hash(client, case, owner, files, upload):
    kept = upload(files)
    texts = {name: exported(case, owner, name) for name in ("dossier", "csv", "xlsx", "json", "stix", "misp")}
    texts |= {"uploads": exported(case, owner, "csv", table="uploads"), "page": post_page(client, case, owner)}
    for name, text in texts.items():
        assert "ru.csv" in text and sha256(files[1]) in text, name
        assert kept.name not in text and kept.sha256 not in text, name
    place = {"name": "ru.csv", "sha256": sha256(files[1]), "line": 2}
    assert json.loads(texts["json"])["providers"][0]["identifiers"][0]["evidence"]["file"] == place
    assert f'"ru.csv","{place["sha256"]}",2,' in texts["csv"]
    assert "ru.csv, line or record 2" in texts["stix"]
    api = Api(owner)
    quote = api.get(f"providers/{case.providers.get().pk}/")["claims"][0]["quote"]
    assert quote["file"] == api.get(f"posts/{quote['post_id']}/")["file"] == place


def test_a_file_from_an_archive_is_cited_with_that_archive(client, case, owner, files, upload, tmp_path):
    with zipfile.ZipFile(packed := tmp_path / "seized.zip", "w") as archive:
        archive.write(files[1], "board/ru.csv")
    upload([packed])
    table = exported(case, owner, "csv", table="uploads")
    for text in (exported(case, owner, "dossier"), table, post_page(client, case, owner)):
        assert all(part in text for part in ("board/ru.csv", sha256(files[1]), "seized.zip", sha256(packed)))
