from datetime import date

import pytest
from django.urls import reverse

from dashboard.correcting.corrections import Change, correct
from dashboard.notes import add_tags, set_status
from dashboard.search.rates import Rates
from dashboard.search.saved import matching_posts, matching_providers
from tests.linking_samples import advert
from tests.pages.test_search import authors
from tests.samples import ADVERT


@pytest.fixture
def names(case, ingest, member):
    swapped = ADVERT["text"].replace("сканирование, брут", "фишинг").replace("спам, фишинг", "спам")
    ingest(
        ADVERT,
        ADVERT | {"author": "sova", "thread_id": 2, "text": swapped.replace("35$", "3600 руб")},
        {"author": "buyer", "thread_id": 2, "text": f"[quote]{swapped}[/quote]спасибо"},
    )
    url = reverse("providers", args=[case.pk])
    return lambda **filters: {row.name for row in member.get(url, filters).context["page"]}


def test_it_filters_by_the_authors_own_words(case, names):
    question = {"allows": "phishing", "country": "nl", "payment_method": "Monero", "max_price": 100}
    assert names(**question) == authors(case, **question) == {"sova"}
    assert names(forbids=["phishing", "spam"]) == authors(case, forbids="phishing") == {"kedr"}
    assert names(service="VPS") == authors(case, offers=1) == {"kedr", "sova"}
    assert authors(case, provider=case.providers.get(name="sova").pk) == {"sova"}
    assert names(to="2019-12-31") == set()


def test_it_compares_prices_by_the_cases_nearest_rate(case, names, member):
    assert names(max_price=35) == authors(case, max_price=35) == {"kedr"}
    assert names(min_price=3600, max_price=3600, currency="RUB") == {"sova"}
    member.post(
        reverse("rates", args=[case.pk]), {"currency": "rub", "day": "2020-01-02", "figure": 120, "way": "per_dollar"}
    )
    assert names(max_price=31) == authors(case, max_price=31) == {"sova"}
    page = member.get(reverse("providers", args=[case.pk])).text
    assert "≈ 30 USD a month, converted at 1 USD = 120 RUB (entered for 2020-01-02)" in page
    member.post(reverse("remove-rate", args=[case.rates.get().pk]))
    assert names(max_price=31) == set()


def test_rates_go_by_date_and_period(case):
    rates = Rates(case)
    assert rates.monthly("120", "USD", "P1Y", None)[:2] == (10, False)
    assert rates.monthly("3200", "RUB", "P1M", "2013-05-01T10:00:00")[:2] == (pytest.approx(100), True)
    assert rates.monthly("1", "BTC", "P1M", date(2017, 9, 1)).rates[0].day == date(2017, 7, 1)
    assert rates.monthly("5", "XYZ", "P1M", None) is rates.monthly("5", "USD", "", None) is None


def test_facets_follow_a_correction(case, owner, names):
    post = case.posts.get(account__name="kedr")
    start = post.text.index("Monero")
    correct(case, owner, [Change(post, "body", start, start + 6)], "Deleted")
    assert names(payment_method="Monero") == authors(case, payment_method="Monero") == {"sova"}


def test_it_filters_by_status_and_tag(case, owner, names):
    set_status(case.providers.get(name="kedr"), owner, "reported")
    add_tags(case.providers.get(name="sova"), owner, "urgent")
    assert (names(status="reported"), names(status="new"), names(tag="urgent")) == ({"kedr"}, {"sova"}, {"sova"})


def test_a_search_is_saved_and_deleted(case, names, member):
    for query in ("allows=phishing&page=2&to=", "allows=spam"):
        member.post(reverse("save-search", args=[case.pk]), {"name": "Phish", "scope": "providers", "query": query})
    saved = case.saved_searches.get()
    assert saved.query == "allows=phishing"
    assert matching_providers(saved).get().name == matching_posts(saved).get().account.name == "sova"
    member.post(reverse("delete-search", args=[saved.pk]))
    assert not case.saved_searches.exists()


def test_a_value_is_found_by_any_spelling_of_its_term(case, names, member):
    question = {"allows": "Фишинга", "country": "Netherlands", "payment_method": "xmr"}
    assert names(**question, status="New") == authors(case, **question, language="RU") == {"sova"}
    for page in ("providers", "search"):
        url = reverse(page, args=[case.pk])
        assert next(member.get(url, {"allows": "botnet"}).context["panel"].chosen())[:2] == ("Allows: botnets", "?")
        assert "No lexicon has the term" in member.get(url, {"allows": "botnot"}).text


def test_a_domain_is_the_lowest_price_only_of_one_who_sells_nothing_more(case, ingest, member):
    domains = "Domain registration from $2 per year."
    ingest(
        advert("kedr", domains, "We offer offshore VPS in Moldova, $30/month. Bitcoin accepted."),
        advert("elk", "ICQ 700100200", f"We sell domains, abuse ignored. {domains}", thread_title="Domains for sale"),
    )

    def lowest(**filters):
        rows = member.get(reverse("providers", args=[case.pk]), filters).context["page"]
        return {row.name: row.price.claim["value"] for row in rows}

    assert lowest() == {"kedr": "30", "elk": "2"}
    assert lowest(max_price=1) == {"elk": "2"}
    assert lowest(service="domain registration") == {"kedr": "2", "elk": "2"}
