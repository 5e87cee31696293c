import json
from urllib.parse import urlsplit

import pytest
from django.conf import settings
from django.http import QueryDict
from django.urls import reverse
from plotly.graph_objects import Figure

from dashboard.importing.undoing import undo_import
from dashboard.models import Job
from dashboard.overview import tallies
from dashboard.overview.periods import periods
from dashboard.providers import record_verdict
from dashboard.search.filters import POSTS, PROVIDERS, read_filters
from dashboard.search.posts import PostSearch
from dashboard.search.providers import ProviderSearch
from tests.samples import ADVERT

PLAIN = {
    "author": "plain",
    "thread_id": 2,
    "thread_title": "Cheap VPS hosting",
    "date": "2020-03-04T13:30:00",
    "text": "We offer VPS hosting in Seychelles and the Netherlands. Order now!\nVPS - $5/month\n"
    "Forbidden: spam, scanning.\nPayment: PayPal, Bitcoin\nTelegram: @plain_desk",
}
DAY_ONLY = {"thread_id": 3, "date": "2020-03-08", "text": "Is this the way that you do it?"}


@pytest.fixture
def charts(member, case):
    def get(query="?posts=all"):
        context = member.get(reverse("overview", args=[case.pk]) + query).context
        return {chart.key: chart for chart in context["market"] + context["post_charts"]}

    return get


def numbers(chart):
    return {row.name: row.counts[0].number for row in chart.rows if row.counts[0].number}


def test_it_charts_the_market(ingest, charts):
    ingest(ADVERT, PLAIN, DAY_ONLY)
    shown = charts()
    assert numbers(shown["active"]) == {"2020-01": 1, "2020-03": 1}
    assert numbers(shown["country"]) == {"Netherlands": 2, "Moldova": 1, "Seychelles": 1}
    assert numbers(shown["payment"]) == {"Bitcoin": 2, "Monero": 1, "PayPal": 1}
    abuse = {row.name: [count.number for count in row.counts] for row in shown["abuse"].rows}
    assert (abuse["scanning"], abuse["spam"]) == ([1, 1], [0, 2])
    assert (shown["price"].rows[0].name, *shown["price"].rows[0].more[:2]) == ("VPS", "2", "$20.00")
    assert numbers(shown["language"]) == {"English": 2, "Russian": 1}
    assert numbers(charts("")["weekday"]) == {"Wed": 2}
    for chart in shown.values():
        Figure(chart.figure)  # raises for anything that plotly does not know


def test_a_day_without_a_time_is_not_midnight(ingest, charts):
    ingest(PLAIN, DAY_ONLY, {"date": "", "text": "undated"})
    assert (numbers(charts()["hour"]), numbers(charts()["weekday"])) == ({"13": 1}, {"Wed": 1, "Sun": 1})
    assert charts()["hour"].remarks == ["Left out: 2 without a time of day."]


def test_each_number_is_that_of_the_page_it_leads_to(case, ingest, charts):
    def found(url):
        query = QueryDict(urlsplit(url).query)
        if urlsplit(url).path == reverse("search", args=[case.pk]):
            return PostSearch(case, read_filters(case, query, POSTS)).posts().count()
        return ProviderSearch(case, read_filters(case, query, PROVIDERS)).entries().count()

    ingest(ADVERT, PLAIN, {"text": "x" * 24}, {"text": "x" * 25})
    ingest(ADVERT | {"text": ADVERT["text"].replace("Monero", "Qiwi")})
    shown = [*charts().values(), *charts("").values()]
    counts = {url: number for chart in shown for row in chart.rows for number, url in row.counts}
    assert {url: found(url) for url in counts} == counts


@pytest.mark.parametrize("counted_by_jobs", [True, False])
def test_it_follows_imports_verdicts_and_undone_imports(case, owner, ingest, finish, charts, counted_by_jobs):
    def weekdays(query="?posts=all"):
        if not counted_by_jobs:
            case.tallies.all().delete()
        return numbers(charts(query)["weekday"])

    first = ingest(ADVERT, PLAIN)
    ingest(ADVERT, DAY_ONLY | {"post_id": 9})
    assert (weekdays(), weekdays("")) == ({"Wed": 2, "Sun": 1}, {"Wed": 2})
    record_verdict(case.accounts.get(name="plain"), owner, False, "")
    assert weekdays("") == {"Wed": 1}
    finish(undo_import(first, owner))
    assert weekdays() == {"Wed": 1, "Sun": 1}


def test_it_reads_no_post_once_a_job_has_counted_them_or_while_one_runs(case, ingest, charts, monkeypatch):
    ingest(PLAIN)
    monkeypatch.delattr(tallies, "count_posts")
    assert numbers(charts()["hour"]) == {"13": 1}
    Job.objects.create(case=case)
    assert numbers(charts("")["hour"]) == {"13": 1}


def test_an_empty_case_says_what_to_do(member, case):
    assert "There is nothing to chart yet" in member.get(reverse("overview", args=[case.pk])).text


def test_small_countries_have_a_dot():
    countries = json.loads((settings.BASE_DIR / "static" / "countries.json").read_text())["features"]
    assert {"SC", "SG", "HK", "LU", "MT"} < {country["id"] for country in countries if "dot" in country["properties"]}


@pytest.mark.parametrize(
    ("months", "name", "last_day"),
    [(1, "2020-02", "2020-02-29"), (60, "2020 Q1", "2020-03-31"), (200, "2020", "2020-12-31")],
)
def test_a_longer_time_has_longer_periods(months, name, last_day):
    first = periods([2020 * 12 + 1, 2020 * 12 + months])[0]
    assert (first.name, str(first.filters["to"])) == (name, last_day)


def test_a_comparison_marks_what_providers_share_and_ignores_strangers(member, case, ingest):
    ingest(ADVERT, PLAIN)
    asked = {"provider": [*case.providers.order_by("name").values_list("pk", flat=True), "x", "9" * 30]}
    context = member.get(reverse("compare", args=[case.pk]), asked).context
    assert [column["indicator"].level for column in context["columns"]] == ["bulletproof", "ordinary"]
    payment = dict(context["rows"])["Payment methods"]
    assert [[(item.text, item.shared) for item in cell.items] for cell in payment] == [
        [("Bitcoin", True), ("Monero", False)],
        [("Bitcoin", True), ("PayPal", False)],
    ]
