import hashlib

from dashboard.models import Post, Span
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
        {"text": "a"}, {"post_id": 1, "text": "a"}, {"text": ""}, {"text": "b", "author": "", "date": "soon"}
    )
    assert counts(upload) == (2, 0, 1, 1)
    assert (upload.undated, upload.anonymous) == (1, 1)
    assert list(upload.rejections.values_list("line", "reason")) == [(4, "It has no text.")]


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
    assert case.threads.get().starter is None
    assert not case.providers.exists()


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
