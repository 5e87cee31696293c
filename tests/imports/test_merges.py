import pytest

from dashboard import audit
from dashboard.importing.undoing import undo_import
from dashboard.linking.decisions import Status, decide
from dashboard.models import Decision, Job, Note
from dashboard.notes import notes_among
from dashboard.providers import record_verdict
from extraction.errors import InputError
from tests.exported import export_case
from tests.linking_samples import advert, standings

SELLERS = [
    advert("FrostRack", "Jabber: a@example.org"),
    advert("IneyHost", "Jabber: b@example.net"),
    advert("Sleet", "ICQ 700100200"),
]


@pytest.fixture
def accounts(case, ingest):
    ingest(*SELLERS)
    return list(case.accounts.order_by("name"))


def state(case):
    return export_case(case)["providers"], dict(case.providers.values_list("pk", "name"))


def test_undoing_a_merge_gives_both_profiles_back(case, owner, accounts):
    frost, iney, _ = accounts
    for account in (frost, iney):
        Note.objects.create(account=account, text=account.name, made_by=owner)
    before = state(case)

    decide(iney, frost, owner, Status.MERGED, "Same man")
    merged, _ = export_case(case)["providers"]
    assert [account["name"] for account in merged["accounts"]] == ["FrostRack", "IneyHost"]
    assert {one["value"] for one in merged["identifiers"]} == {"a@example.org", "b@example.net"}
    assert len(notes_among([frost.provider])) == 2
    [link] = export_case(case)["links"]
    assert (link["status"], link["kind"], link["note"]) == ("merged", "manual", "Same man")

    decide(frost, iney, owner, Status.SUGGESTED)
    assert (state(case), standings(case)) == (before, {})
    assert [note.text for note in notes_among([case.providers.get(name="IneyHost")])] == ["IneyHost"]
    assert list(Decision.objects.order_by("pk").values_list("status", flat=True)) == ["merged", "suggested"]


def test_a_merge_and_its_undoing_are_logged(case, owner, accounts, django_capture_on_commit_callbacks):
    with django_capture_on_commit_callbacks(execute=True):
        for status in (Status.MERGED, Status.SUGGESTED):
            decide(*accounts[:2], owner, status)
    assert [(event.action, event.details["names"]) for event in audit.events(case.pk, "owner")] == [
        (action, ["FrostRack", "IneyHost"]) for action in ("undo merge", "merge")
    ]


@pytest.mark.parametrize("order", [(0, 1), (1, 0)])
def test_a_chain_of_merges_is_undone_in_any_order(case, owner, accounts, order):
    before, pairs = state(case), [accounts[1:], accounts[:2]]
    for pair in pairs:
        decide(*pair, owner, Status.MERGED)
    assert case.providers.get().accounts.count() == 3
    decide(*pairs[order[0]], owner, Status.SUGGESTED)
    assert set(case.providers.get(accounts=accounts[1]).accounts.all()) == set(pairs[order[1]])
    decide(*pairs[order[1]], owner, Status.SUGGESTED)
    assert state(case) == before


def test_decisions_outlive_a_new_reading_and_an_undone_import(case, owner, ingest, finish):
    posts = [*SELLERS, advert("elk", "ICQ 700100200")]
    upload = ingest(*posts)
    frost, iney, sleet, elk = (case.accounts.get(name=post["author"]) for post in posts)
    decide(frost, iney, owner, Status.MERGED)
    decide(sleet, elk, owner, Status.REJECTED, "A shared office")
    decided = {("FrostRack", "IneyHost"): "merged", ("Sleet", "elk"): "rejected"}
    case.posts.update(stale=1)
    finish(Job.objects.create(case=case))
    assert (standings(case), case.providers.count()) == (decided, 3)
    finish(undo_import(upload, owner))
    ingest(*posts)
    assert (standings(case), case.providers.count()) == (decided, 3)
    decide(sleet, elk, owner, Status.SUGGESTED)
    assert standings(case)["Sleet", "elk"] == "strong"


def test_a_decision_that_contradicts_another_is_refused(case, owner, accounts):
    frost, iney, sleet = accounts
    decide(frost, iney, owner, Status.MERGED)
    decide(frost, sleet, owner, Status.REJECTED)
    for pair, status, cause in [
        ((iney, sleet), Status.MERGED, "whose link was rejected"),
        ((frost, iney), Status.REJECTED, "already merged"),
        ((iney, sleet), Status.SUGGESTED, "no decision"),
        ((iney, iney), Status.MERGED, "two different"),
    ]:
        with pytest.raises(InputError, match=cause):
            decide(*pair, owner, status)
    assert case.links.count() == 2


def test_an_account_that_sells_nothing_joins_a_provider_and_leaves_it(case, owner, ingest, accounts):
    ingest({"author": "talker", "text": "My jabber is talker@im.example"})
    before, talker = state(case), case.accounts.get(name="talker")
    decide(talker, accounts[0], owner, Status.MERGED)
    assert "talker@im.example" in {one["value"] for one in export_case(case)["providers"][0]["identifiers"]}
    decide(talker, accounts[0], owner, Status.SUGGESTED)
    assert state(case) == before


@pytest.mark.parametrize("merged", [False, True])
def test_a_provider_keeps_its_id_through_an_undone_ruling(case, owner, accounts, merged):
    if merged:
        decide(*accounts[:2], owner, Status.MERGED)
    before = state(case)
    record_verdict(accounts[0], owner, False, "")
    assert [provider["name"] for provider in export_case(case)["providers"]] == ["IneyHost", "Sleet"]
    record_verdict(accounts[0], owner, None, "")
    assert state(case) == before
