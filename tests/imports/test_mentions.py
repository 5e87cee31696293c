import pytest

from dashboard.models import Post, PostEntry, Unindexed
from dashboard.search.mentions import posts_that_may_say

SAID = {
    "дешёвый сервер": ["ДЕШЕВЫЕ СЕРВЕРЫ", "о дешёвых серверах", "дешевый cepвер"],
    "proxies": ["a PROXY", "pro[b]xy[/b]", "&#112;roxies"],
    "замен": ["Замена"],
    "€": ["5€"],
    "c++ (x)": ["C++ (X)"],
}


@pytest.mark.parametrize("stage", ["indexed", "read", "stored"])
def test_it_finds_any_letter_case_and_word_form_in_a_body_or_title(case, ingest, stage):
    titled = {"thread_id": 2, "thread_title": "Абузоустойчивые домены", "text": "up"}
    ingest(*({"text": text} for texts in SAID.values() for text in texts), {"text": "сервер"}, titled)
    if stage != "indexed":
        PostEntry.objects.all().delete()
    if stage == "read":
        Unindexed.objects.bulk_create(Unindexed(case=case, post=post) for post in case.posts.all())
    if stage == "stored":
        case.posts.update(depth=Post.Depth.UNREAD)
    for words, texts in (SAID | {"абузоустойчивый домен": ["up"], " ": []}).items():
        assert {post.raw for post in posts_that_may_say(case, words)} == set(texts)
