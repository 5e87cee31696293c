import html
import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from dashboard.importing.accepting import accept_upload
from dashboard.models import Post
from dashboard.readers.containers import files_under
from dashboard.readers.export import examine
from dashboard.readers.files import Options
from tests.samples import ADVERT


def page(member, url, **query):
    response = member.get(url, query, follow=True)
    assert response.status_code == 200
    return response.getvalue().decode()


def test_query_counts_do_not_grow_with_the_data(member, urls, ingest):
    def counts():
        for name in pages:
            with CaptureQueriesContext(connection) as queries:
                page(member, urls[name])
            yield name, len(queries)

    pages = [name for name, url in urls.items() if name != "original" and member.get(url).status_code != 405]
    before = dict(counts())
    sellers = [
        ADVERT | {"thread_id": 9 + n, "author": f"seller{n}", "text": f"{ADVERT['text']}\nICQ 5551{n:04}"}
        for n in range(12)
    ]
    replies = [
        ADVERT | {"author": ["kedr", f"user{n}"][n % 2], "text": f"VPS за {n}$, ICQ 700100200"} for n in range(30)
    ]
    ingest(ADVERT, *sellers, *replies)
    assert [name for name, count in counts() if count > before[name]] == []


def test_the_table_sorts_by_monthly_price_across_currencies_and_periods(member, urls, ingest):
    def seller(name, price):
        return ADVERT | {"thread_id": name, "author": name, "text": ADVERT["text"].replace("35$ в месяц", price)}

    ingest(
        seller("roubles", "900 руб в месяц"), seller("yearly", "60$ в год"), seller("silent", "есть"), source="other"
    )
    for order, names in (
        ("price", ["yearly", "roubles", "kedr", "silent"]),
        ("-price", ["kedr", "roubles", "yearly", "silent"]),
    ):
        assert [row.name for row in member.get(urls["providers"], {"sort": order}).context["page"]] == names


def test_the_table_filters(member, urls):
    assert len(member.get(urls["providers"], {"q": "moldova scanning"}).context["page"]) == 1
    assert "No provider matches" in page(member, urls["providers"], q="panama")


def test_the_profile_is_in_english_with_the_original_and_keeps_the_stances_apart(member, urls):
    allowed, forbidden = re.search(
        "Allowed uses(.*)Forbidden uses(.*?)</section>", page(member, urls["profile"]), re.DOTALL
    ).groups()
    assert "scanning" in allowed and "сканирование" in allowed and "spam" not in allowed
    assert "spam" in forbidden and "scanning" not in forbidden


def test_a_value_opens_its_post_at_its_words(member, urls):
    assert re.findall(r'<mark class="hit"[^>]*>([^<]*)', page(member, urls["evidence"])) == ["35"]


def test_an_identifier_shows_who_claims_it_and_who_repeats_it(member, urls):
    [(_, claiming, repeating, _)] = member.get(urls["identifiers"], {"q": "ICQ 700-100-200"}).context["rows"]
    assert [[holding.account.name for holding in side] for side in (claiming, repeating)] == [["kedr"], ["buyer"]]
    assert "Only repeats it: quotes it" in page(member, urls["identifier"])


def test_every_span_of_a_long_list_is_highlighted(member, ingest):
    ingest({"text": "\n".join(f"198.51.100.{number}" for number in range(1, 151))})
    assert page(member, f"/posts/{Post.objects.get().pk}/").count("<mark") == 150


def test_marks_add_nothing_to_the_text(member, ingest):
    ingest(
        ADVERT | {"text": "🔥 [url=a.example]VPS в[/url] Риге[quote]5$ <x> &amp;[/quote][url=t.me/kedr_a][/url]\r\n7$"}
    )
    post = Post.objects.get()
    body = re.search('<div class="text body"[^>]*>(.*?)</div>', page(member, f"/posts/{post.pk}/"), re.DOTALL)[1]
    assert html.unescape(re.sub("<[^>]*>", "", body)) == post.text


def test_a_post_is_found_on_its_page_of_the_thread(member, ingest):
    ingest(*({"text": f"reply {number}"} for number in range(45)))
    assert "reply 41" in page(member, f"/posts/{Post.objects.get(raw='reply 41').pk}/thread/")


@pytest.mark.parametrize("junk", ["\0", "-1", "9" * 30, "²", "' OR 1=1"])
def test_odd_parameters_do_no_harm(member, urls, junk):
    for name in ("providers", "identifiers", "identifier", "accounts", "timeline"):
        assert page(member, urls[name], **dict.fromkeys(["q", "page", "sort", "kind", "account", "from"], junk))


def test_a_post_names_the_files_that_its_uploader_holds(case, owner, member, ingest, write_export, finish):
    ingest({"text": "first"})
    again, edited = write_export({"text": "first"}, name="again.csv"), write_export({"text": "second"}, name="edit.csv")
    export = examine(files_under([again, edited]), Options()).settled()
    finish(accept_upload(case, owner, export, export.name, "forum"))
    page = member.get(f"/posts/{case.posts.earliest('pk').pk}/").text
    assert "<bdi>again.csv</bdi>" in page and "2: <bdi>edit.csv</bdi>" in page
    assert ".tar" not in page
