from xml.etree import ElementTree

import pytest
from django.urls import reverse

from dashboard.cases import own_case
from dashboard.linking.listing import Status
from dashboard.models import Account, Source
from dashboard.rulings import rule_on_pair
from dashboard.views import identifiers
from tests.linking_samples import LONG_ADVERT, advert, standings

HOSTILE = '<script>"&\x0b]]>🙂'


@pytest.fixture
def link(case, ingest):
    ingest(advert("kedr", "ICQ 700100200", LONG_ADVERT), advert(HOSTILE, "<b>ICQ</b> 700-100-200", LONG_ADVERT))
    return case.links.get()


def test_it_shows_each_side_in_its_own_spelling_with_its_post(case, member, link):
    page = member.get(link.url).text
    assert all(f">{words}</mark>" in page for words in ("700100200", "700-100-200"))
    assert "light the stove" in page
    assert all(reverse("post-in-thread", args=[post.pk]) in page for post in case.posts.all())
    assert HOSTILE not in page + member.get(reverse("links", args=[case.pk])).text


def test_a_second_click_on_merge_says_so_and_changes_nothing(member, link):
    member.post(link.url, {"status": "merged"})
    assert "already merged" in member.post(link.url, {"status": "merged"}, follow=True).text
    assert member.post(link.url, {"status": "other"}).status_code == 400
    assert link.decisions.count() == 1


def test_nothing_of_another_case_is_reached_by_its_id(case, owner, member, link):
    other = own_case(owner, "Other")
    outsider = Account.objects.create(case=other, source=Source.objects.create(case=other, name="x"), name="outsider")
    url = f"{reverse('link', args=[link.first_id])}?with={outsider.pk}"
    assert member.get(url).status_code == member.post(url, {"status": "merged"}).status_code == 404
    assert not member.get(reverse("graph", args=[case.pk]), {"open": f"a{outsider.pk}"}).context["graph"].nodes


def test_a_value_is_marked_as_common_and_unmarked_from_its_pages(case, member, link):
    url, page = reverse("common", args=[case.pk]), reverse("identifier", args=[case.identifiers.get().pk])
    value = member.get(page).context["markable"]
    assert member.post(url, {"value": value, "back": page}).url == page
    assert list(standings(case).values()) == ["weak"]
    assert all("Unmark 700100200" in member.get(one).text for one in (page, link.url))
    assert member.post(url, {"value": value, "unmark": "", "back": "//x.example"}).url.endswith("/links/")
    assert list(standings(case).values()) == ["strong"]


def test_graphml_is_well_formed_whatever_the_names(case, member, link):
    root = ElementTree.fromstring(member.get(reverse("graphml", args=[case.pk])).content)
    nodes = {node.get("id"): node[0].text for node in root.findall(".//{*}node")}
    assert set(nodes.values()) == {"kedr", HOSTILE.replace("\x0b", "\ufffd"), "700100200"}
    edges = root.findall(".//{*}edge")
    assert sorted(edge[0].text for edge in edges) == ["claims", "claims", "strong"]
    assert {edge.get(end) for edge in edges for end in ("source", "target")} == nodes.keys()


def test_a_handle_that_is_only_warned_against_is_flagged_as_a_lookalike(case, member, ingest):
    ingest(advert("kedr", "Telegram: @north_desk\n\nBeware, @n0rth_desk is a fake."))
    page = member.get(reverse("identifier", args=[case.identifiers.get(value="n0rth_desk").pk]))
    assert [holding.identifier.value for holding in page.context["lookalikes"]] == ["north_desk"]


def test_an_identifier_in_too_many_posts_to_sort_still_lists_them(case, member, link, monkeypatch):
    monkeypatch.setattr(identifiers, "_MOST_SORTED", 1)
    page = member.get(reverse("identifier", args=[case.identifiers.get().pk]))
    assert (len(page.context["cards"]), "not by date" in page.text) == (2, True)


def test_a_rejected_impersonation_is_counted_only_as_rejected(case, owner, member, ingest):
    ingest(advert("kedr", "Telegram: @north_desk"), advert("fir", "Telegram: @n0rth_desk"))

    def counts():
        choices = member.get(reverse("links", args=[case.pk])).context["choices"]
        return {name for name, _, count in choices if count}

    assert counts() == {"", "impersonation"}
    rule_on_pair(*case.accounts.all(), owner, Status.REJECTED, "")
    assert counts() == {"rejected"}
