import csv
import io

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from dashboard.access.roles import set_role
from dashboard.correcting.corrections import Change, correct
from dashboard.models import Role
from tests.samples import ADVERT

HOSTILE = "<img src=x onerror=alert(1)>"


@pytest.fixture
def url(case):
    return lambda name, pk=None: reverse(name, args=[pk or case.pk])


def text(response):
    assert response.status_code == 200
    return response.content.decode()


def test_a_viewer_may_check_and_download_but_not_watch_or_load(client, case, owner, django_user_model, ingest, url):
    ingest(ADVERT)
    viewer = django_user_model.objects.create_user("viewer")
    set_role(case, viewer, Role.VIEWER, owner)
    client.force_login(viewer)
    posted = {"selectors": f"700100200\n=2+2\n{HOSTILE}"}
    page = text(client.post(url("selectors"), posted))
    assert ("kedr" in page, "Watch all" in page, HOSTILE in page) == (True, False, False)
    download = client.post(url("selectors"), posted | {"download": ""}).getvalue().decode("utf-8-sig")
    assert [row[0] for row in csv.reader(io.StringIO(download))][1:] == ["700100200", HOSTILE, "'=2+2"]
    assert {client.post(url(name), posted).status_code for name in ("watched", "lists", "mark-alerts")} == {403}


def test_the_watchlist_is_filtered_in_cyrillic_whatever_the_case(member, url):
    member.post(url("watched"), {"selectors": "700100200", "note": "Кедр"})
    assert "700100200" in text(member.get(url("watched"), {"q": "кедр"}))


def test_results_page_without_more_queries(member, ingest, url):
    addresses = [f"198.51.100.{number}" for number in range(1, 71)]
    ingest({"text": "\n".join(addresses)})
    counts = []
    for wanted in (addresses[:1], addresses):
        with CaptureQueriesContext(connection) as queries:
            answer = member.post(url("selectors"), {"selectors": "\n".join(wanted), "page": 2})
        counts.append(len(queries))
    assert len(answer.context["hits"]) == 20
    assert counts[1] <= counts[0]


def test_bad_files_and_long_lists_are_refused_with_their_cause(member, url):
    broken = SimpleUploadedFile("a.xls", bytes.fromhex("d0cf11e0a1b11ae1") + b"\0" * 600)
    assert "a.xls: The file is damaged" in text(member.post(url("selectors"), {"files": broken}))
    assert "Paste some selectors" in text(member.post(url("selectors"), {"selectors": " \n"}))
    assert "Choose a file" in text(member.post(url("lists"), follow=True))


def test_an_alert_opens_its_posts_and_is_marked_as_seen(member, case, ingest, url):
    ingest(ADVERT)
    member.post(url("watch-identifier", case.identifiers.get(kind="icq").pk))
    ingest(ADVERT | {"author": HOSTILE, "text": "писал ему в ICQ 700-100-200"})
    alert = case.alerts.get()
    page = text(member.get(url("alert", alert.pk)))
    assert 'class="hit' in page and HOSTILE not in page
    assert "Nothing new" in text(member.post(url("mark-alerts"), {"up_to": alert.pk}, follow=True))
    assert "Seen by owner" in text(member.get(url("watchlist"), {"all": ""}))


def test_a_list_without_a_date_asks_for_one_and_meets_a_corrected_identifier(member, case, owner, ingest, url):
    ingest(ADVERT | {"text": f"{ADVERT['text']}\nkedr.zip"})
    listed = SimpleUploadedFile("ours.csv", f"domain,name\nkedr.zip,{HOSTILE}".encode())
    assert "states no date" in text(member.post(url("lists"), {"files": listed}, follow=True))
    member.post(url("change-list", case.reference_lists.get().pk), {"date": "2024-03-05"})
    profile, post = url("profile", case.providers.get().pk), case.posts.get()
    assert "On a list" not in text(member.get(profile))
    correct(case, owner, [Change(post, "body", len(post.text) - 8, len(post.text), "url")], "Marked")
    page = text(member.get(profile))
    assert "ours</bdi></strong>, 2024-03-05" in page and HOSTILE not in page


def test_the_timeline_folds_bumps_and_shows_differences_as_text(member, case, ingest, url):
    ingest(ADVERT, *(ADVERT | {"text": "ап"} for _ in range(45)))
    ingest(ADVERT | {"text": ADVERT["text"].replace("35$", "90$") + "\n&lt;img src=x onerror=alert(1)&gt;"})
    timeline = url("timeline", case.providers.get().pk)
    page = text(member.get(timeline))
    assert (page.count("<article"), "45 bumps" in page, HOSTILE in page) == (2, True, False)
    assert "<del>35</del><ins>90</ins>" in page
    last = case.posts.latest("date")
    assert member.get(timeline, {"bumps": 1, "at": last.pk}).url.endswith(f"page=3#post-{last.pk}")
    assert text(member.get(timeline, {"changes": ""})).count("<article") == 1
