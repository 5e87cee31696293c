import hashlib
from datetime import UTC, datetime

import pytest

from dashboard.models import Post, Span
from dashboard.readers import formats
from dashboard.readers.records import Contents, Row
from extraction.extractor import Extractor
from tests.samples import ADVERT

POSTS = [{"text": "one"}, {"text": "two"}, {"text": "three"}]


def counts(upload):
    assert upload.rows == upload.imported + upload.edited + upload.duplicates + upload.rejected
    return upload.imported, upload.edited, upload.duplicates, upload.rejected


def test_it_keeps_the_file_byte_for_byte(write_export, accept):
    path = write_export(*POSTS)
    upload = accept(path).upload
    assert upload.path.read_bytes() == path.read_bytes()
    assert upload.sha256 == hashlib.sha256(path.read_bytes()).hexdigest()


def test_the_same_file_again_adds_nothing_even_under_another_name(case, write_export, accept, finish):
    for name in ("board.csv", "board (1).csv"):
        finish(accept(write_export(*POSTS, name=name), source=""))
    assert (case.posts.count(), case.sources.get().name) == (3, "board")


def test_an_overlapping_export_adds_only_what_is_new(case, ingest):
    ingest(*POSTS[:2])
    assert counts(ingest(*POSTS)) == (1, 0, 2, 0)
    assert case.accounts.get().post_count == 3


def test_an_edited_post_keeps_both_versions(case, ingest):
    ingest({"text": "ICQ 700100200"})
    assert counts(ingest({"text": "ICQ 700100999"})) == (0, 1, 0, 0)
    assert list(case.posts.order_by("pk").values_list("raw", "superseded")) == [
        ("ICQ 700100200", True),
        ("ICQ 700100999", False),
    ]
    assert case.identifiers.count() == 2


def test_other_line_endings_are_no_edit(ingest):
    ingest({"text": "a\nb"})
    assert counts(ingest({"text": "a\r\nb"})) == (0, 0, 1, 0)


def test_a_number_used_in_two_threads_is_two_posts(ingest):
    assert counts(ingest({"post_id": 1, "text": "a"}, {"post_id": 1, "thread_id": 2, "text": "b"})) == (2, 0, 0, 0)


def test_equal_names_on_two_forums_are_two_accounts(case, ingest):
    ingest(*POSTS, source="one")
    ingest(*POSTS, source="other")
    assert (case.accounts.count(), case.posts.count()) == (2, 6)


def test_every_row_is_accounted_for(ingest):
    upload = ingest(
        {"text": "a"},
        {"post_id": 1, "text": "a"},
        {"text": "", "author": ""},
        {"text": "b", "author": "", "date": "soon"},
        {"text": " "},
    )
    assert counts(upload) == (3, 0, 1, 1)
    assert (upload.undated, upload.anonymous, upload.textless) == (1, 1, 1)
    assert list(upload.rejections.values_list("line", "reason")) == [(4, "It has neither a text nor an author.")]


def test_a_deeply_nested_post_and_the_rest_of_its_file_import(case, ingest):
    ingest({"text": "[quote]" * 3000 + "up" + "[/quote]" * 3000}, {"text": "сколько стоит"})
    assert [(post.text, post.languages) for post in case.posts.order_by("pk")] == [("up", ""), ("сколько стоит", "ru")]


def test_spans_index_the_clean_text_and_the_raw_body_is_kept(ingest):
    raw = "<p>Продаю&nbsp;VPS в <b>Праге</b> &amp; Варшаве</p>\r\nЦена: 20$"
    ingest(ADVERT | {"text": raw})
    assert Post.objects.get().raw == raw
    assert [span.words for span in Span.objects.filter(label="location", part="body").order_by("start")] == [
        "Праге",
        "Варшаве",
    ]
    assert not Span.objects.filter(tagger="").exists()


def test_an_exact_duplicate_is_tagged_once(case, ingest, monkeypatch):
    texts, read = [], Extractor.read
    monkeypatch.setattr(Extractor, "read", lambda self, batch: texts.extend(batch) or read(self, batch))
    ingest(ADVERT, ADVERT)
    ingest(ADVERT | {"post_id": 3})
    assert texts.count(case.posts.first().text) == 1
    found = [
        list(post.spans.filter(part="body").order_by("start").values_list("start", "label", "details"))
        for post in case.posts.all()
    ]
    assert found[0] and found[0] == found[1] == found[2]


def test_an_earlier_post_that_arrives_later_takes_over_the_thread(case, ingest):
    ingest(ADVERT | {"post_id": 2, "author": "buyer", "text": "спасибо, всё работает", "date": "2020-02-02"})
    ingest(ADVERT | {"post_id": 1, "date": "2020-02-01"})
    assert case.threads.get().starter.name == "kedr"
    assert set(Span.objects.filter(part="title").values_list("post__account__name", flat=True)) == {"kedr"}
    assert [provider.name for provider in case.providers.all()] == ["kedr"]


def test_a_reply_does_not_inherit_the_title_of_an_advert_that_has_no_text(case, ingest):
    ingest(ADVERT | {"text": ""}, ADVERT | {"author": "buyer", "text": "беру"})
    assert case.threads.get().starter.name == "kedr"
    assert not case.providers.filter(name="buyer").exists()


def test_a_post_that_was_moved_or_whose_author_was_renamed_is_a_duplicate(ingest):
    ingest({"text": "a"}, {"text": "b"})
    assert counts(ingest({"text": "a", "thread_id": 2}, {"text": "b", "author": "new name"})) == (0, 0, 2, 0)


def test_the_lowest_id_opens_a_thread_whose_dates_tie(case, ingest):
    day = {"date": "2020-01-01", "text": "a"}
    ingest(
        day | {"post_id": 10, "author": "second", "thread_title": "Re: Talk"}, day | {"post_id": 9, "author": "first"}
    )
    assert (case.threads.get().title, case.threads.get().starter.name) == ("Talk", "first")


def test_guests_are_not_one_account(case, ingest):
    assert ingest(ADVERT | {"author": "Guest"}, ADVERT | {"author": "Гость"}).anonymous == 2
    assert not case.accounts.exists()


@pytest.fixture
def ingest_rows(ingest, monkeypatch):
    """Imports rows as a reader of another format would give them."""

    def run(*rows, source="forum"):
        monkeypatch.setitem(formats.READERS, "sqlite", lambda file: Contents("Rows", iter(rows)))
        return ingest({"text": repr(rows)}, source=source)

    return run


def test_the_second_page_of_a_thread_has_no_opener_until_the_first_comes(case, ingest_rows):
    ingest_rows(Row(1, "", "1", ADVERT["thread_title"], "buyer", text="беру", opens=False))
    assert (case.threads.get().starter, Span.objects.filter(part="title").count()) == (None, 0)
    ingest_rows(Row(1, "", "1", ADVERT["thread_title"], "kedr", text=ADVERT["text"], opens=True))
    assert case.threads.get().starter.name == "kedr"


@pytest.mark.parametrize("field", ["date", "captured"])
def test_an_older_version_that_comes_later_does_not_become_current(case, ingest_rows, field):
    for year in (2020, 2019):
        when = {field: f"{year}-01-01" if field == "date" else datetime(year, 1, 1, tzinfo=UTC)}
        ingest_rows(Row(1, "1", "1", author="lis", text=f"of {year}", **when))
    assert case.posts.get(superseded=False).raw == "of 2020"


@pytest.mark.parametrize(("source", "accounts"), [("", 2), ("one forum", 1)])
def test_the_sites_of_one_file_pool_their_names_only_when_told_to(case, ingest_rows, source, accounts):
    ingest_rows(*(Row(1, author="lis", text=site, site=site) for site in ("a.example", "b.example")), source=source)
    assert (case.accounts.count(), case.sources.count()) == (accounts, accounts)


def test_a_translation_and_facts_are_shown_and_never_tagged(case, owner, client, ingest_rows):
    row = Row(1, "1", author="lis", text="пишите", facts=(("price", "$5"),))
    ingest_rows(row)
    ingest_rows(row._replace(translation="write to ICQ 700100200"))
    client.force_login(owner)
    page = client.get(f"/posts/{case.posts.get().pk}/").text
    assert "write to ICQ 700100200" in page and "<dt>Price</dt><dd><bdi>$5" in page
    assert not case.identifiers.exists()
