import bz2
import gzip
import hashlib
import io
import lzma
import tarfile
import zipfile
from contextlib import suppress
from datetime import UTC, datetime

import pytest
from backports import zstd
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from dashboard.readers import containers, formats, limits
from dashboard.readers.containers import Given, files_under
from dashboard.readers.export import examine, survey
from dashboard.readers.files import Options
from dashboard.readers.records import Contents, Row
from extraction.errors import InputError
from tests.archives import tarred, zipped
from tests.readers.forum_databases import mysqldump, phpbb


def table(*texts, date="2020-01-01"):
    return ("author,date,text\n" + "".join(f"lis,{date},{text}\n" for text in texts)).encode()


@pytest.fixture
def read(tmp_path):
    def run(content, name="seized.zip", **options):
        (tmp_path / "given").write_bytes(content)
        return survey(tmp_path / "given", name, **options)

    return run


def texts(export):
    return [record.body for record in export.records()]


def outcomes(export):
    return {member.name: member.outcome for member in export.members}


@pytest.mark.parametrize("in_tar", [False, True])
@pytest.mark.parametrize(
    "pack", [gzip.compress, bz2.compress, lzma.compress, zstd.compress, lambda one: zipped({"a": one})]
)
def test_any_packing_gives_the_same_posts(read, pack, in_tar):
    content = table("один", "два")
    export = read(pack(tarred({"forum.csv": content}) if in_tar else content), "board.csv.bin")
    assert texts(export) == ["один", "два"]
    assert export.members[0].sha256 == hashlib.sha256(content).hexdigest()


@pytest.mark.parametrize("pack", [zipped, tarred])
def test_parts_come_in_natural_order_and_are_one_source(read, pack):
    export = read(pack({f"board{part}.csv": table(f"p{part}") for part in ("-page-10", "", "-page-2")}))
    assert texts(export) == ["p", "p-page-2", "p-page-10"]
    assert {record.source for record in export.records()} == {"seized"}


def test_two_tables_are_two_sources(read):
    export = read(zipped({"forum1.csv": table("a"), "forum2.csv": table("b"), "x/forum1.csv": table("c")}))
    assert [record.source for record in export.records()] == ["forum1", "forum2", "x/forum1"]


def test_every_member_is_accounted_for_and_a_bad_one_costs_only_itself(read):
    export = read(
        zipped(
            {
                "seized_files/good.csv": table("a"),
                "cut.csv.gz": gzip.compress(table("b"))[:-12],
                "empty.csv": b"",
                "notes.txt": b"shopping list",
                "old.rar": b"Rar!\x1a\x07\x01\0",
                "logo.PNG": b"\x89PNG",
                "topic.html": b"<html></html>",
                "topic_files/frame.csv": table("c"),
                "__MACOSX/._good.csv": b"\0\5",
            }
        )
    )
    assert texts(export) == ["a"]
    assert outcomes(export) == {
        "seized_files/good.csv": "read",
        **dict.fromkeys(["cut.csv", "empty.csv", "notes.txt", "old.rar", "topic.html"], "failed"),
        **dict.fromkeys(["logo.PNG", "topic_files/frame.csv", "__MACOSX/._good.csv"], "skipped"),
    }
    assert all(member.reason for member in export.members if member.outcome != "read")


def test_a_member_that_crashes_its_reader_leaves_no_rows(read, monkeypatch):
    def crash(file):
        rows = (Row(1, text=str(1 / number)) for number in (1, 0))
        return Contents("", rows) if file.name == "bad" else None

    monkeypatch.setitem(formats.READERS, "sqlite", crash)
    assert texts(read(zipped({"bad": b"x", "good": table("a")}))) == ["a"]


@pytest.mark.parametrize("encoding", ["cp866", "utf-8"])
def test_russian_names_without_the_utf8_flag(read, encoding):
    name = "форум.csv".encode(encoding)
    assert list(outcomes(read(zipped({"x" * len(name): table("a")}).replace(b"x" * len(name), name)))) == ["форум.csv"]


def test_an_encrypted_member_is_named_as_such(read):
    content = bytearray(zipped({"secret.csv": table("a")}))
    content[content.index(b"PK\1\2") + 8] |= 1
    with pytest.raises(InputError, match=r"secret\.csv: It is encrypted"):
        read(bytes(content))


def test_no_member_is_written_by_its_name_and_links_are_not_followed(read, tmp_path, settings):
    settings.FILE_UPLOAD_TEMP_DIR = tmp_path
    (tmp_path / "private.csv").write_bytes(table("private"))
    written = io.BytesIO(tarred({"../../climbed.csv": table("a"), f"{tmp_path}/absolute.csv": table("b")}))
    with tarfile.open(fileobj=written, mode="a") as archive:
        link = tarfile.TarInfo("link.csv")
        link.type, link.linkname = tarfile.SYMTYPE, str(tmp_path / "private.csv")
        archive.addfile(link)
    export = read(written.getvalue())
    assert (sorted(texts(export)), outcomes(export)["link.csv"]) == (["a", "b"], "skipped")
    del export
    assert {path.name for path in tmp_path.rglob("*")} == {"private.csv", "given"}


def test_a_tar_that_breaks_off_gives_its_whole_members(read):
    content = tarred({"a.csv": table("a"), "b.csv": table(*["b"] * 500)})[:3000]
    assert outcomes(read(content)) == {"a.csv": "read", "b.csv": "failed"}


def nested(depth):
    return zipped({"inner.zip": nested(depth - 1)}) if depth else table("a")


@pytest.mark.parametrize(
    ("limit", "value", "content", "cause"),
    [
        ("DEEPEST", 5, nested(6), "nested more than 5 deep"),
        (
            "MOST_MEMBERS",
            3,
            zipped({"a": zipped(dict.fromkeys("ab", b"")), "b": tarred(dict.fromkeys("ab", b""))}),
            "3 files",
        ),
        ("RATIO_FREE_BYTES", 1000, bz2.compress(bytes(3_000_000)), "500 times its size"),
        ("RATIO_FREE_BYTES", 1000, zipped({"a.csv": table("a"), "b": bytes(3_000_000)}), "500 times its size"),
        ("LARGEST_UNPACKED", 10, gzip.compress(table("a")), "unpacks to more than"),
        ("LARGEST_FILE", 10, table("a"), "at most"),
    ],
    ids=range(6),
)
def test_a_limit_refuses_the_whole_upload(read, monkeypatch, limit, value, content, cause):
    monkeypatch.setattr(limits, limit, value)
    with pytest.raises(InputError, match=cause):
        read(content)


def test_a_workbook_is_no_container(read):
    from openpyxl import Workbook

    workbook, written = Workbook(), io.BytesIO()
    for row in (["author", "text"], ["lis", "a"]):
        workbook.active.append(row)
    workbook.save(written)
    assert outcomes(read(zipped({"posts.xlsx": written.getvalue()}))) == {"posts.xlsx": "read"}


def test_a_folder_is_read_without_its_links(tmp_path):
    (folder := tmp_path / "saved" / "deep").mkdir(parents=True)
    (folder / "a.csv").write_bytes(table("a"))
    (folder / "link.csv").symlink_to(folder / "a.csv")
    assert outcomes(examine(files_under([tmp_path / "saved"]), Options())) == {"saved/deep/a.csv": "read"}


def test_a_databases_tables_are_joined(read):
    export = read(
        zipped(
            {
                "Post.csv": "IdPost,Author,AuthorName,Thread,Timestamp,Content,Site\n1,5,lis,7,2019-04-23,VPS,0\n",
                "Thread.csv": "IdThread,Forum,Heading,Site\n7,1,Racks,0\n",
            }
        )
    )
    assert [(record.thread_title, record.author) for record in export.records()] == [("Racks", "lis")]
    assert outcomes(export) == {"Post.csv": "read", "Thread.csv": "joined"}


def test_one_part_settles_the_dates_of_the_others(read):
    export = read(zipped({"b-p1.csv": table("a", date="03/04/2019"), "b-p2.csv": table("b", date="03/24/2019")}))
    assert next(export.records()).date == datetime(2019, 3, 4, tzinfo=UTC)


@pytest.mark.parametrize("pack", [bytes, gzip.compress, lambda one: gzip.compress(tarred({"a.csv": one}))])
def test_a_glance_reads_only_the_head(tmp_path, monkeypatch, pack):
    monkeypatch.setattr(containers, "HEAD_BYTES", 30_000)
    monkeypatch.setattr(containers, "_BLOCK", 1000)
    (tmp_path / "big").write_bytes(pack(table(*(f"post number {number}" for number in range(5000)))))
    export = examine([Given(tmp_path / "big", "big")], Options(), glance=True)
    assert export.partial and 100 < export.rows < 2000
    assert texts(export) == [f"post number {number}" for number in range(export.rows)]


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.sampled_from(
        [
            *(zipped({"a.csv": table("a")}, method) for method in (0, 8, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA)),
            tarred({"имя.csv": table("a")})[:2560],
            *(pack(table("a")) for pack in (gzip.compress, bz2.compress, lzma.compress, zstd.compress)),
        ]
    ),
    st.lists(st.tuples(st.integers(0, 3000), st.integers(0, 255)), max_size=4),
    st.integers(0, 30),
)
def test_any_damage_gives_posts_or_a_message(read, content, changes, lost):
    damaged = bytearray(content)
    for place, byte in changes:
        damaged[place % len(damaged)] = byte
    with suppress(InputError):
        assert list(read(bytes(damaged[: len(damaged) - lost])).records())


def test_dumps_of_one_table_each_are_one_database(read):
    export = read(zipped({f"{name}.sql": mysqldump({name: rows}).encode() for name, rows in phpbb().items()}))
    assert [(post.author, post.thread_title) for post in export.records()] == [
        ("Boreal", "VPS & VDS"),
        ("buyer", "VPS & VDS"),
    ]
    assert sorted(outcomes(export).values()) == ["joined"] * 3 + ["read"]


def test_two_dumps_of_one_forum_are_not_joined(read):
    export = read(zipped({f"{text}.sql": mysqldump(phpbb(text=text)).encode() for text in ("old", "new")}))
    assert texts(export) == ["new", "How much?", "old", "How much?"]
