import json

import pytest

from tests.api_client import Api
from tests.samples import ADVERT

REPLY = {"author": "buyer", "text": "😀 <b> & стукнул в ICQ: 700-100-200, жду серверы"}


@pytest.fixture
def api(owner, ingest):
    ingest(ADVERT, ADVERT | REPLY)
    return Api(owner)


def test_search_gives_snippets_and_facets(api, case):
    path = f"cases/{case.pk}/search/"
    [snippet] = api.get(path, q="стукнул")["items"][0]["snippets"]
    assert "& стукнул" in snippet["text"] and "&amp; <mark>стукнул</mark>" in snippet["html"]
    found = api.get(path, country="NL", max_price=40)
    assert ([one["author"] for one in found["items"]], found["total"]) == (["kedr"], 1)
    assert {"value": "Monero", "count": 1, "estimated": False} in found["facets"]["payment_method"]
    for order, authors in {"id": ["kedr", "buyer"], "newest": ["buyer", "kedr"]}.items():
        assert [one["author"] for one in api.every(path, q="700 100 200", sort=order, limit=1)] == authors
    for wrong in (
        {"contry": "NL"},
        {"max_price": "cheap"},
        {"tag": "x"},
        {"country": ""},
        {"offers": "false"},
        {"q": "x" * 501},
    ):
        assert next(iter(wrong)) in api.get(path, 422, **wrong)["message"]


def test_a_provider_is_found_and_its_claims_lead_to_their_words(api, case):
    path = f"cases/{case.pk}/providers/"
    assert api.get(path, max_price=30)["total"] == 0
    api.get(path, 422, sort="height")
    [row] = api.every(path, country="NL", sort="-price")
    assert row["lowest_price"] == {"amount": 35, "currency": "USD", "converted": False}
    profile = api.get(f"providers/{row['id']}/")
    assert {one["identifier"]["value"] for one in profile["contacts"]} == {"700100200", "sales@kedr.example"}
    assert profile["bulletproof"]["signs"][0]["claim_key"] in {claim["key"] for claim in profile["claims"]}
    post = api.get(f"posts/{profile['claims'][0]['post_ids'][0]}/")
    for quote in (claim["quote"] for claim in profile["claims"]):
        assert post["title" if quote["part"] == "title" else "text"][quote["start"] : quote["end"]] == quote["words"]


def test_providers_are_filtered_by_their_stance_on_abuse(api, case):
    path = f"cases/{case.pk}/providers/"
    assert api.get(path, bulletproof="ordinary")["total"] == 0
    assert api.get(path, bulletproof=["ordinary", "bulletproof"])["total"] == 1


@pytest.mark.parametrize("route", ["providers", "search"])
def test_every_facet_in_an_answer_is_taken_as_a_filter(api, case, route):
    path = f"cases/{case.pk}/{route}/"
    facets = api.get(path)["facets"]
    for name in facets.keys() - {"year"}:  # a year is asked for with `from` and `to`
        assert api.get(path, **{name: facets[name][0]["value"]})["total"]


def test_identifiers_are_found_by_part_of_their_value(api, case):
    path = f"cases/{case.pk}/identifiers/"
    assert [one["value"] for one in api.every(path, q="KEDR.ex")] == ["sales@kedr.example"]
    assert api.every(path, q="kedr.ex", kind="icq") == api.every(path, q="nobody") == []


def test_changes_are_listed(api, case, ingest):
    ingest(ADVERT | {"text": ADVERT["text"].replace("35$", "45$")})
    changing = api.every(f"providers/{case.providers.get().pk}/changes/")[-1]
    assert [(one["how"], one["subject"]) for one in changing["changes"]] == [("replaced", "price")]


def test_notes_tags_and_status(api, case):
    path = f"providers/{case.providers.get().pk}/"
    note = api.post(path + "notes/", 201, text="Проверить")
    api.post(path + "notes/", 422, text="x", account_id=case.accounts.get(name="buyer").pk)
    assert api.post(path + "tags/", add=["Red", "blue"])["tags"] == ["blue", "red"]
    assert api.post(path + "tags/", remove=["Red"])["tags"] == ["blue"]
    assert api.post(path + "status/", status="reported") == {"status": "reported", "tags": ["blue"]}
    assert api.get(path)["notes"] == [note]
    assert api.get(f"cases/{case.pk}/providers/", tag="blue", status="reported")["total"] == 1


def test_a_verdict_is_given_and_undone(api, case):
    [account] = api.every(f"cases/{case.pk}/accounts/", q="ked")
    path = f"accounts/{account['id']}/"
    api.post(path + "verdict/", 422, is_provider="no")
    assert api.post(path + "verdict/", is_provider=False, note="A reseller")["account"]["provider_id"] is None
    assert api.post(path + "verdict/", is_provider=None)["account"] == account
    assert [one["note"] for one in api.get(path)["verdicts"]] == ["A reseller", ""]


def test_offsets_are_code_points(api, case):
    _, reply = api.every(f"cases/{case.pk}/posts/", limit=1)
    [span] = [one for one in reply["spans"] if one["label"] == "icq"]
    assert reply["text"].startswith("😀") and reply["text"][span["start"] : span["end"]] == "700-100-200"
    assert api.every(f"accounts/{reply['account_id']}/posts/") == [reply]


def test_identifiers_tell_owners_from_repeaters(api, case):
    [icq] = api.every(f"cases/{case.pk}/identifiers/", kind="icq")
    assert api.every(f"cases/{case.pk}/identifiers/", q="ICQ: 700 100 200") == [icq]
    holders = api.get(f"identifiers/{icq['id']}/")["holders"]
    assert [(one["account"]["name"], one["claims"]) for one in holders] == [("kedr", True), ("buyer", False)]
    assert sorted(api.every(f"identifiers/{icq['id']}/holders/"), key=lambda one: not one["claims"]) == holders
    check = api.post(f"cases/{case.pk}/selectors/", selectors=["700 100 200", "BUYER", "x@y.example", "???"])
    number, name = check["hits"]
    assert (number["identifier_ids"], number["matches"][0]["owners"]) == ([icq["id"]], holders[:1])
    assert (name["accounts"][0]["name"], check["misses"], check["not_understood"]) == (
        "buyer",
        ["x@y.example"],
        ["???"],
    )


def test_links_are_merged_rejected_and_undone(api, case, ingest):
    ingest(ADVERT | {"author": "sosna"}, source="second")
    [link] = api.every(f"cases/{case.pk}/links/", status="suggested", strength="strong")
    path = f"links/{link['id']}/"
    assert api.get(path) == link and link["evidence"][0]["kind"] == "contact"
    merged = api.post(path + "merge/", note="Same ICQ")
    assert merged["first"]["provider_id"] == merged["second"]["provider_id"] == case.providers.get().pk
    assert "already merged" in api.post(path + "reject/", 422)["message"]
    assert api.client.generic("POST", f"/api/{path}undo/").json()["status"] == "suggested"
    assert (api.post(path + "reject/")["decided_by"], case.providers.count()) == ("owner", 2)
    pair = {"first_id": link["first"]["id"], "status": "rejected"}
    api.post(f"cases/{case.pk}/links/", 422, second_id=2**53, **pair)
    assert api.post(f"cases/{case.pk}/links/", second_id=case.accounts.get(name="buyer").pk, **pair)["evidence"] == []


def test_a_correction_is_made_refused_when_stale_and_undone(api, case):
    path = f"posts/{case.posts.earliest('pk').pk}/"
    post = api.get(path)
    [span] = [one for one in post["spans"] if one["words"] == "Monero"]
    place = {"start": span["start"], "end": span["end"]}
    body = {"revision": post["revision"], "seen": post["seen"], "label": "", "old": place | {"label": span["label"]}}
    api.post(path + "corrections/", 422, **body, start=0, end=10**6)
    made = api.post(path + "corrections/", 201, **body, **place)
    assert "Monero" not in [one["words"] for one in made["post"]["spans"]]
    assert api.get(f"cases/{case.pk}/providers/", payment_method="Monero")["total"] == 0
    assert "changed by owner" in api.post(path + "corrections/", 409, **body, **place)["message"]
    undone = api.post(f"corrections/{made['correction']['id']}/undo/")["correction"]
    assert undone["undone_by"] == "owner" and api.every(f"cases/{case.pk}/corrections/") == [undone]
    assert api.get(path)["spans"] == post["spans"]


def test_exports_are_files(api, case):
    def download(path):
        answer = api.client.get(f"/api/{path}")
        assert answer["Content-Disposition"].startswith("attachment")
        return b"".join(answer.streaming_content).decode()

    assert json.loads(download(f"cases/{case.pk}/export/"))["providers"][0]["name"] == "kedr"
    assert "sales@kedr.example" in download(f"providers/{case.providers.get().pk}/export/?format=dossier")
    assert "one provider" in api.get(f"cases/{case.pk}/export/", 422, format="dossier")["message"]
