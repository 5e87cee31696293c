import html
import io
import json
import quopri
from contextlib import suppress
from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st
from warcio.statusandheaders import StatusAndHeaders
from warcio.warcwriter import WARCWriter

from dashboard.readers.files import File
from dashboard.readers.pages.reader import read_page, read_web_archive
from dashboard.readers.records import Rejected, Row
from extraction.errors import InputError
from tests.readers.saved_pages import POSTS, contents, page, posts, rows, thread

POST = """<div class="post" id="p{id}"><div class="postbody">
    <p class="author">by <strong>{author}</strong> » {date}</p><div class="content">{text}</div></div></div>"""
THREAD = thread(POST)


@pytest.fixture
def saved(tmp_path):
    def save(data):
        (tmp_path / "saved").write_bytes(data)
        return File(tmp_path / "saved", "saved")

    return save


@pytest.mark.parametrize("declared", ["", "utf-8", "windows-1251", "ISO-8859-1", "rot13"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1251", "koi8-r"])
def test_the_bytes_count_for_more_than_the_declaration(saved, encoding, declared):
    data = thread(POST.replace("»", ""), head=f'<meta charset="{declared}">').encode(encoding)
    assert [row.text for row in read_page(saved(data)).rows] == [text for _, _, text in POSTS]


def test_a_page_saved_as_xml_is_not_swallowed_by_an_empty_frame():
    assert posts(THREAD.replace("<body>", '<body><iframe src="/ad"/><script src="a.js"/>')) == POSTS


@pytest.mark.parametrize("data", [b'author,text\nenot,"<html><p>hi</p>"\n', b'[{"text": "<html>"}]', b"plain words"])
def test_other_files_are_left_to_other_readers(saved, data):
    assert read_page(saved(data)) is None
    assert read_web_archive(saved(data)) is None


@pytest.mark.parametrize(
    ("first", "second", "thread_id"),
    [
        ("viewtopic.php?f=2&t=77", "viewtopic.php?f=2&t=77&start=15", "77"),
        ("threads/2020-plans.77/", "threads/2020-plans.77/page-2", "77"),
        ("threads/77-servers", "threads/77-servers/page2", "77"),
        ("index.php?topic=77.0", "index.php?topic=77.20", "77"),
        ("topic/77-servers/", "topic/77-servers/page/2/", "77"),
        ("talk/servers", "talk/servers?page=2", "talk/servers"),
    ],
)
def test_the_pages_of_a_thread_share_its_id_and_only_the_first_opens_it(first, second, thread_id):
    pages = [contents(THREAD, url=f"https://www.nora.example/{path}") for path in (first, second)]
    assert [one.site for one in pages] == ["nora.example"] * 2
    assert [[(row.thread_id, row.opens) for row in one.rows][:2] for one in pages] == [
        [(thread_id, True), (thread_id, False)],
        [(thread_id, False), (thread_id, False)],
    ]


def test_links_in_posts_do_not_name_the_thread():
    linking = [(author, date, '<a href="viewtopic.php?t=5">x</a>') for author, date, _ in POSTS]
    assert rows(thread(POST, linking, '<a href="posting.php?mode=reply&t=77">Reply</a>{}'))[0].thread_id == "77"


@pytest.mark.parametrize(
    ("note", "zone"),
    [
        ("All times are GMT +3.", "UTC+03:00"),
        ("All times are UTC - 8 hours [ <abbr>DST</abbr> ]", "UTC-07:00"),
        ("Часовой пояс: <span>UTC+05:30</span>", "UTC+05:30"),
        ("All times are local", ""),
    ],
)
def test_the_page_states_its_zone(note, zone):
    assert contents(thread(POST, around="{}" + note)).time_zone == zone


def test_the_page_shows_when_it_was_loaded():
    around = "It is currently 17 Mar 2021, 12:00 {} All times are UTC+3"
    assert contents(thread(POST, around=around)).captured == datetime(2021, 3, 17, 9, tzinfo=UTC)


def test_a_member_cannot_set_the_pages_clock():
    typed = [("enot", POSTS[0][1], "It is currently 17 Mar 2011, 12:00 here. All times are UTC+9"), POSTS[1]]
    read = contents(thread(POST, typed))
    assert (read.captured, read.time_zone) == (None, "")


def test_discourse_carries_its_posts_as_json():
    post = {
        "id": 901,
        "post_number": 1,
        "username": "enot",
        "created_at": "2021-03-14T09:15:00Z",
        "cooked": "<p>Hi</p>",
    }
    store = json.dumps({"topic_77": json.dumps({"post_stream": {"posts": [post, post | {"post_type": 3}]}})})
    [row] = rows(page(f'<div data-preloaded="{html.escape(store)}"></div>'))
    assert (row.post_id, row.author, row.text, row.opens) == ("901", "enot", "Hi", True)


def test_mhtml_gives_its_address_and_date(saved):
    head = (
        "From: <Saved by Blink>\nDate: Wed, 17 Mar 2021 12:00:00 +0300\nMIME-Version: 1.0\n"
        'Content-Type: multipart/related; boundary="b"\n\n--b\nContent-Type: text/html\n'
        "Content-Transfer-Encoding: quoted-printable\nContent-Location: https://nora.example/viewtopic.php?t=77\n\n"
    )
    read = read_web_archive(saved(head.encode() + quopri.encodestring(THREAD.encode("cp1251")) + b"\n--b--\n"))
    assert (read.site, read.captured) == ("nora.example", datetime(2021, 3, 17, 9, tzinfo=UTC))
    assert [(row.thread_id, row.text) for row in read.rows] == [("77", text) for _, _, text in POSTS]


def warc(*responses):
    stream = io.BytesIO()
    writer = WARCWriter(stream, gzip=False)
    for url, kind, body in responses:
        http = StatusAndHeaders("200 OK", [("Content-Type", kind)], protocol="HTTP/1.1")
        when = {"WARC-Date": "2021-03-17T09:00:00Z"}
        payload = io.BytesIO(body.encode())
        writer.write_record(
            writer.create_warc_record(url, "response", payload, http_headers=http, warc_headers_dict=when)
        )
    return stream.getvalue()


ARCHIVE = warc(
    ("https://nora.example/viewtopic.php?t=77", "text/html", thread(POST, around="{} All times are UTC+3")),
    ("https://nora.example/logo.png", "image/png", "x"),
    ("https://nora.example/login", "text/html", page("<input type=password>")),
    ("https://duplo.example/viewtopic.php?t=5", "text/html; charset=utf-8", THREAD),
)


def test_a_warc_holds_several_sites_and_accounts_for_its_other_records(saved):
    found = list(read_web_archive(saved(ARCHIVE)).rows)
    first, *_, last = (row for row in found if isinstance(row, Row))
    assert (first.site, first.date) == ("nora.example", "14.03.2021, 09:15 UTC+03:00")
    assert (last.site, last.date) == ("duplo.example", "16.03.2021, 19:27")
    assert last.captured == datetime(2021, 3, 17, 9, tzinfo=UTC)
    sign_in, others = (row for row in found if isinstance(row, Rejected))
    assert "sign-in" in sign_in.reason
    assert (sign_in.excerpt, others.excerpt) == ("https://nora.example/login", "1 of them")


def test_a_warc_that_was_cut_says_so(saved):
    found = list(read_web_archive(saved(ARCHIVE[:-300])).rows)
    assert "cut short" in found[-2].reason
    assert {row.site for row in found if isinstance(row, Row)} == {"nora.example"}


@pytest.mark.parametrize(
    ("markup", "cause"),
    [
        ("<div>" * 3000, "nested more than"),
        ("<div><!-- </div> -->" * 3000, "nested more than"),
        ("<p>" + "".join(f"<b id={n}>" for n in range(1000)) + "<p>x" * 2000, "too many of its tags open"),
        ("<a " + " ".join(f"a{n}" for n in range(600)) + ">", "attributes"),
        ("<br>" * 500_001, "more than 500,000 tags"),
    ],
    ids=range(5),
)
def test_hostile_markup_is_refused(markup, cause):
    with pytest.raises(InputError, match=cause):
        rows(markup)


def test_deep_quotes_within_the_limit_are_read():
    deep = [("enot", POSTS[0][1], "<blockquote>x" * 1500 + "</blockquote>" * 1500 + "mine"), POSTS[1]]
    assert rows(thread(POST, deep))[0].text.endswith("</blockquote>\nmine")


PIECES = "<div>|</div>|<table>|<tr>|<td>|</table>|<p>|<br>|<blockquote>|<pre>|</a>|<time>|<h1>|<frameset>|\0|²".split(
    "|"
)
PIECES += ["<a href='/user/1'>", "<a href='//['>", "<i data-cfemail=z>", "<div class=signature>", "<td colspan=0>"]
PIECES += ["enot", "14.03.2021, 09:15", "enot wrote:", "Vendor:", "$5", "Some words that make a sentence.", "#1"]


@given(st.lists(st.sampled_from(PIECES), max_size=40).map("".join), st.integers(0, len(THREAD)), st.booleans())
def test_any_markup_gives_posts_or_a_message(noise, at, profiles):
    for markup in (noise * 3, THREAD[:at] + noise + THREAD[at:]):
        with suppress(InputError):
            assert all(isinstance(row, Row | Rejected) for row in rows(markup, profiles))


@given(st.integers(5, len(ARCHIVE)), st.binary(max_size=8))
def test_a_damaged_warc_gives_rows(tmp_path_factory, at, noise):
    path = tmp_path_factory.getbasetemp() / "damaged.warc"
    path.write_bytes(ARCHIVE[:at] + noise + ARCHIVE[at + 4 :])
    assert list(read_web_archive(File(path, path.name)).rows)
