"""What shows only when a file goes through all the readers, or comes with others."""

import json
import tempfile

import pytest

from dashboard.readers import containers
from dashboard.readers.containers import Given
from dashboard.readers.export import examine
from dashboard.readers.files import Options
from dashboard.readers.lookup import Lookup
from tests.readers.forum_databases import mysqldump, phpbb


@pytest.fixture
def upload(tmp_path):
    def run(*contents, glance=False):
        given = [Given(tmp_path / f"part{number}", f"part{number}") for number in range(len(contents))]
        for one, content in zip(given, contents, strict=True):
            one.path.write_bytes(content.encode() if isinstance(content, str) else content)
        return examine(given, Options(), glance=glance)

    return run


def test_a_dump_may_begin_with_binary_attachments(upload):
    blob = bytes(byte for byte in range(256) if byte not in b"'\\") * 100
    dump = mysqldump({"attachment": ("id data", (1, "BLOB")), **phpbb()}).encode().replace(b"BLOB", blob)
    assert [post.author for post in upload(dump).records()] == ["Boreal", "buyer"]


def test_the_head_of_a_dump_shows_no_other_table_as_its_posts(upload, monkeypatch):
    monkeypatch.setattr(containers, "HEAD_BYTES", 2000)
    blog = ("id author text", *((number, "diarist", "A day in the life") for number in range(200)))
    dump = mysqldump({"blog_comments": blog, **phpbb()})
    glance = upload(dump, glance=True)
    assert (glance.partial, glance.rows) == (True, 0)
    assert "once all of it has been read" in glance.problem
    assert upload(dump).rows == 2


def test_the_head_of_a_dump_says_that_its_names_come_later(upload, monkeypatch):
    monkeypatch.setattr(containers, "HEAD_BYTES", 2000)
    tables = phpbb()
    tables["phpbb_posts"] += tables["phpbb_posts"][-1:] * 100
    assert next(upload(mysqldump(tables), glance=True).records()).author == "user 2 (named later in the dump)"


def test_namesakes_in_two_exports_of_a_chat_are_two_accounts(upload):
    def export(number, sender_id):
        message = {"id": number, "type": "message", "from": "Boreal", "from_id": sender_id, "text": "VPS"}
        return json.dumps({"name": "Night", "messages": [message]})

    posts = upload(export(1, "user7"), export(2, "user8"), export(3, "user7")).records()
    assert [post.author for post in posts] == ["Boreal", "Boreal (user8)", "Boreal"]


def test_a_lookup_spills_into_the_chosen_folder_and_leaves_nothing_there(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    with Lookup(1) as lookup:
        lookup.add((key, "x" * 1_000_000) for key in range(20))
        assert lookup.get(0) == ("x" * 1_000_000,)
        assert lookup.connection.execute("PRAGMA database_list").fetchone()[2].startswith(str(tmp_path.resolve()))
        assert not list(tmp_path.iterdir())
