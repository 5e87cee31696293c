import pytest
from django.urls import reverse

from dashboard.linking.decisions import decide
from dashboard.models import Link
from dashboard.notes import notes_among, standings
from tests.samples import ADVERT


@pytest.fixture
def sellers(case, ingest):
    ingest(ADVERT | {"author": "FrostRack"}, ADVERT | {"author": "IneyHost", "thread_id": 2})
    return list(case.accounts.order_by("name"))


@pytest.fixture
def write(member):
    def post(account, what, /, **fields):
        account.refresh_from_db()
        return member.post(reverse(f"provider-{what}", args=[account.provider_id]), fields, follow=True).text

    return post


def noted(account):
    account.refresh_from_db()
    standing = standings(account.case)[account.provider_id]
    return [note.text for note in notes_among([account.provider])], standing.tags, standing.status


def test_a_note_is_shown_as_text_with_its_author(sellers, write):
    page = write(sellers[0], "notes", text="<b>Seen</b>\x00 before")
    assert "&lt;b&gt;Seen&lt;/b&gt;� before" in page and "<small>owner, 20" in page


def test_a_tag_has_one_spelling_and_can_be_removed(sellers, write):
    write(sellers[0], "tags", add="Op  Frost, op frost, Срочно,")
    assert noted(sellers[0])[1] == ["op frost", "срочно"]
    write(sellers[0], "tags", remove="срочно")
    assert noted(sellers[0])[1] == ["op frost"]


def test_bad_input_is_refused_with_its_cause(sellers, write):
    frost, iney = sellers
    assert "The note is empty" in write(frost, "notes", text=" ")
    assert "up to 10,000 characters" in write(frost, "notes", text="x" * 10_001)
    assert "no longer part of this provider" in write(frost, "notes", text="x", account=iney.pk)
    assert "up to 40 characters" in write(frost, "tags", add="x" * 41)
    assert "A status is one of" in write(frost, "status", status="guilty")
    assert noted(frost) == noted(iney) == ([], [], "new")


def test_each_profile_has_its_own_back_when_a_merge_is_undone(owner, sellers, write):
    for account, status in zip(sellers, ["monitoring", "reported"], strict=True):
        write(account, "notes", text=f"On {account.name}")
        write(account, "tags", add=account.name)
        write(account, "status", status=status)
    frost, iney = sellers
    decide(frost, iney, owner, Link.Status.MERGED)
    assert noted(frost) == (["On FrostRack", "On IneyHost"], ["frostrack", "ineyhost"], "reported")
    write(frost, "notes", text="While merged", account=iney.pk)
    decide(frost, iney, owner, Link.Status.SUGGESTED)
    assert noted(frost) == (["On FrostRack"], ["frostrack"], "monitoring")
    assert noted(iney) == (["On IneyHost", "While merged"], ["ineyhost"], "reported")


def test_what_is_said_of_a_merged_provider_stays_with_one_account(owner, sellers, write):
    frost, iney = sellers
    decide(frost, iney, owner, Link.Status.MERGED)
    write(frost, "tags", add="arrested")
    write(frost, "status", status="reported")
    decide(frost, iney, owner, Link.Status.SUGGESTED)
    assert (noted(frost), noted(iney)) == (([], ["arrested"], "reported"), ([], [], "new"))
