import gzip
import io
import zipfile

import pytest
from django.core.management import call_command

from dashboard.models import Post
from extraction.errors import InputError

JUNK = b"shopping list"


def zipped(*contents):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for number, content in enumerate(contents):
            archive.writestr(f"{number}.csv", content)
    return packed.getvalue()


@pytest.fixture
def good(write_export):
    return write_export({"text": "Hello"}, name="good.csv")


@pytest.fixture
def write(tmp_path):
    def run(name, content):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(content)
        return tmp_path / name.partition("/")[0]

    return run


@pytest.mark.parametrize(
    ("name", "content"),
    [("bad.csv", JUNK), ("bad.csv.gz", gzip.compress(JUNK)), ("bad.zip", zipped(JUNK, JUNK)), ("bad/a.csv", JUNK)],
    ids=["file", "compressed", "archive", "folder"],
)
def test_a_refused_argument_fails_the_command_once_the_rest_is_done(admin_user, good, write, name, content):
    bad, printed = write(name, content), io.StringIO()
    with pytest.raises(InputError, match=f"Nothing could be read from {bad.name}"):
        call_command("preview", good, bad, stdout=printed)
    with pytest.raises(InputError, match=f"Nothing could be read from {bad.name}"):
        call_command("ingest", good, bad, case="Frost")
    assert "Hello" in printed.getvalue()
    assert Post.objects.get().text == "Hello"


def test_a_stray_file_in_a_folder_or_archive_is_only_counted(admin_user, good, write):
    write("seized/board.csv", good.read_bytes())
    given = [write("seized/notes.txt", JUNK), write("more.zip", zipped(good.read_bytes(), JUNK)), write("a.png", JUNK)]
    call_command("ingest", *given, case="Frost", stdout=(printed := io.StringIO()))
    assert "5 files: 2 read, 1 skipped, 2 left out" in printed.getvalue()
