from dashboard.mentions import posts_that_may_say

SAID = {
    "дешёвый сервер": ["ДЕШЕВЫЕ СЕРВЕРЫ", "о дешёвых серверах", "дешевый cepвер"],
    "proxies": ["a PROXY", "pro[b]xy[/b]", "&#112;roxies"],
    "c++ (x)": ["C++ (X)"],
}


def test_it_finds_any_letter_case_and_word_form_in_a_body_or_title(case, ingest):
    titled = {"thread_id": 2, "thread_title": "Абузоустойчивые домены", "text": "up"}
    ingest(*({"text": text} for texts in SAID.values() for text in texts), {"text": "сервер"}, titled)
    for words, texts in (SAID | {"абузоустойчивый домен": ["up"], " ": []}).items():
        assert {post.raw for post in posts_that_may_say(case, words)} == set(texts)
