from urllib.parse import urlencode

import pytest
from django.db import connection
from django.http import QueryDict
from django.urls import reverse

from dashboard.cases import own_case
from dashboard.correcting.corrections import Change, correct
from dashboard.models import PostEntry
from dashboard.search import entries, posts
from dashboard.search.engine import purge_index
from dashboard.search.filters import POSTS, read_filters
from dashboard.search.posts import PostSearch
from tests.samples import ADVERT

TEXTS = {
    "домены": "Продаю домены и ещё выделенные серверы",
    "доменов": "Сто доменов, сервер выделенный",
    "дом": "Дома нет троянов и рассылок",
    "slang": "Нужен дедик под фишинг",
    "english": "Dedicated servers, no phishing <b>pages</b> &lt;script&gt;",
    "masked": "фи\u200bшинг и cпaм",
    "contacts": "ICQ 700-100-200, tg @kedr_host, тел. +7 (999) 555-01-42, сайт пример.рф, ip 203.0.113[.]57",
    "link": "[url=https://order.kedr.example/vps]тут[/url]",
}


def search(case, **parameters):
    return PostSearch(case, read_filters(case, QueryDict(urlencode(parameters, doseq=True)), POSTS))


def authors(case, **parameters):
    return set(search(case, **parameters).posts().values_list("account__name", flat=True))


@pytest.fixture
def forum(ingest):
    ingest(*({"author": name, "text": text} for name, text in TEXTS.items()))


def test_it_finds_words_in_any_form_and_either_language(case, forum):
    expected = {
        "ДОМЕН": "домены доменов",
        "еще": "домены",
        "троян рассылка": "дом",
        '"выделенный сервер"': "домены",
        "домен -продаю": "доменов",
        "троян OR дедик -phishing": "дом домены",
        "phishing": "slang english masked",
        "фишинга": "slang english masked",
        '"phishing"': "english",
        "dedicated server": "slang english домены доменов",
        "спам": "masked",
        "-домен -фишинг -icq": "дом link",
        "***": "",
    }
    assert {q: authors(case, q=q) for q in expected} == {q: set(names.split()) for q, names in expected.items()}


def test_it_finds_an_identifier_in_any_spelling(case, forum, member):
    spellings = ["700 100 200", "ICQ: 700100200", "https://t.me/Kedr_Host", "8 999 555 01 42", "xn--e1afmkfd.xn--p1ai"]
    for q in [*spellings, "203.0.113.57"]:
        context = member.get(reverse("search", args=[case.pk]), {"q": q}).context
        assert [hit.post.account.name for hit in context["hits"]] == ["contacts"], q
        assert context["named"]["identifiers"], q
        assert "<mark>" in context["hits"][0].passages[0].html, q
    assert authors(case, q="order.kedr[.]example") == {"link"}


def test_a_front_page_finds_its_whole_site(case, forum):
    assert authors(case, q="hxxp://kedr[.]example/") == {"link"}


def test_a_telegram_link_finds_the_handle_where_no_network_is_named(case, ingest):
    ingest({"author": "buyer", "text": "Got my box from @kedr_host in two hours"})
    assert authors(case, q="https://t.me/Kedr_Host") == {"buyer"}


def test_it_uses_the_cases_own_terms(case, owner, forum):
    case.terms.create(label="service", spelling="тут", term="teleport", made_by=owner)
    assert authors(case, q="teleport") == {"link"}


def test_hostile_queries_and_posts_stay_text(case, forum, member):
    url = reverse("search", args=[case.pk])
    for junk in ['"', "a:* & !b | (", "NEAR(a b) marks:x", "' OR 1=1 --", "\\", "\0", "²", "%s", "OR", "я " * 400]:
        names = ["q", "allows", "from", "source", "max_price", "min_length", "sort", "page", "label.x"]
        assert member.get(url, dict.fromkeys(names, junk)).status_code == 200
    page = member.get(url, {"q": "script", "from": "soon"}).text
    assert "&lt;<mark>script</mark>&gt;" in page
    assert "were not applied: <bdi>from=soon" in page


def test_the_english_of_a_title_holds_no_markup(case, ingest, member):
    ingest({"author": "FrostRack", "thread_title": "Серверы & VPS", "text": "ап"})
    page = member.get(reverse("search", args=[case.pk]), {"q": "vps"}).text
    assert '<div class="muted">≈ server &amp; VPS</div>' in page


def test_it_finds_accounts_and_threads_by_name(case, ingest, member):
    ingest({"author": "FrostRack", "thread_title": "Re: Аренда серверов", "text": "ап"})
    named = [member.get(reverse("search", args=[case.pk]), {"q": q}).context["named"] for q in ("frost", "server")]
    assert [one.name for one in named[0]["accounts"]] == ["FrostRack"]
    assert [one.title for one in named[1]["threads"]] == ["Re: Аренда серверов"]


def test_it_filters_by_day_hour_and_length(case, ingest):
    ingest(
        {"author": "early", "date": "2020-03-01T23:59:00", "text": "привет всем"},
        {"author": "late", "date": "2020-03-02T00:00:00", "text": "this is " + "long " * 30},
        {"author": "undated", "date": "", "text": "a"},
    )
    for early in ({"to": "2020-03-01"}, {"weekday": 7}, {"hour": 23}, {"language": "ru"}):
        assert authors(case, **early) == {"early"}
    assert authors(case, **{"from": "2020-03-02"}) == authors(case, min_length=12) == {"late"}
    assert authors(case, min_length=11, max_length=11) == {"early"}
    assert [case.posts.get(pk=pk).account.name for pk in search(case).listed("newest")] == ["late", "early", "undated"]


def test_a_long_result_is_estimated_and_says_so(case, ingest, member, monkeypatch):
    ingest(*({"text": f"ап {number}"} for number in range(600)))
    monkeypatch.setattr(posts, "MOST_COUNTED", 200)
    page = member.get(reverse("search", args=[case.pk]))
    assert page.context["counts"].total == pytest.approx(600, rel=0.1)
    assert "estimated from an even sample" in page.text
    monkeypatch.setattr(posts, "MOST_LISTED", 50)
    ids = list(case.posts.order_by("date").values_list("pk", flat=True))
    assert (search(case).listed("oldest"), search(case).listed("newest")) == (ids[:50], ids[::-1][:50])


def test_a_search_keeps_to_the_users_cases(case, forum, member, django_user_model):
    assert member.get(reverse("search-all"), {"q": "phishing"}).context["results"][0][:2] == (case, 3)
    stranger = django_user_model.objects.create_user("stranger")
    other = own_case(stranger, "Other")
    member.force_login(stranger)
    assert member.get(reverse("search-all"), {"q": "phishing"}).context["results"] == [(other, 0, [], {})]


def test_deleted_posts_leave_no_words_in_the_index(case, forum):
    if connection.vendor != "sqlite":
        pytest.skip("PostgreSQL's index cannot be read without an extension")

    def index():
        return b"".join(
            row[0] for row in connection.cursor().execute("SELECT block FROM dashboard_postentry_text_data")
        )

    assert b"cript" in index()
    case.posts.filter(account__name="english").delete()
    assert authors(case, q="phishing") == {"slang", "masked"}
    purge_index()
    assert b"cript" not in index()


def test_a_tox_key_finds_the_ids_that_begin_with_it(case, ingest):
    key = "A1B2C3D4" * 8
    ingest({"author": "kedr", "text": f"Tox: {key}0000000A000A"})
    assert authors(case, q=key.lower()) == authors(case, q=f"tox: {key}") == {"kedr"}


def test_the_words_for_a_scam_find_each_other(case, ingest):
    words = ("scam", "ripper", "кидок", "кидала")
    ingest(*({"author": word, "text": word} for word in words))
    assert [authors(case, q=word) for word in words] == [set(words)] * 4


def test_a_russian_snippet_has_its_english_under_it(case, ingest, member):
    ingest({"author": "kedr", "text": "Нужен дедик без скидки & <script>"})
    page = member.get(reverse("search", args=[case.pk]), {"q": "дедик"}).text
    assert "dedicated server without discount &amp; &lt;script&gt;" in page


def test_a_correction_made_while_a_post_is_being_indexed_is_not_lost(case, owner, ingest, monkeypatch):
    ingest(ADVERT)
    post, make = case.posts.get(), entries._entries
    PostEntry.objects.all().delete()

    def make_while_someone_corrects(*arguments):
        monkeypatch.setattr(entries, "_entries", make)
        made, start = make(*arguments), post.text.index("Monero")
        correct(case, owner, [Change(post, "body", start, start + len("Monero"))], "Deleted")
        return made

    monkeypatch.setattr(entries, "_entries", make_while_someone_corrects)
    entries.index_posts(case, [post.pk])
    facts = PostEntry.objects.get().facts
    assert "Bitcoin" in facts and "Monero" not in facts
