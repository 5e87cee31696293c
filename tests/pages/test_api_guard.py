import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from dashboard import audit
from dashboard.api import guard
from dashboard.api.root import document
from dashboard.models import Role, Token
from tests.api_client import Api
from tests.samples import ADVERT


@pytest.fixture
def api(owner):
    return Api(owner)


def test_only_a_valid_token_is_let_in(api, member, case):
    assert api.get("cases/")["items"][0]["name"] == "Case"
    refused = [member.get("/api/cases/"), Client(headers={"Authorization": "Bearer \xff"}).get("/api/cases/")]
    Token.objects.all().delete()
    for answer in [*refused, api.client.get("/api/cases/")]:
        assert (answer.status_code, answer["WWW-Authenticate"]) == (401, "Bearer")
        assert answer.json()["code"] == "unauthenticated"


def test_a_token_opens_no_page(api, case):
    assert api.client.get(f"/cases/{case.pk}/").url.startswith("/sign-in/")


def test_every_route_asks_for_a_token_and_names_a_known_record(client):
    for path, operations in document()["paths"].items():
        assert path == "/api/cases/" or (path.split("/")[2] in guard.RECORDS and path.split("/")[3] == "{pk}")
        assert {client.generic(method, path.format(pk=1)).status_code for method in operations} == {401}


def test_membership_and_role_are_checked_before_the_body(case, django_user_model):
    user = django_user_model.objects.create_superuser("other")
    api, url = Api(user), f"/api/cases/{case.pk}/links/"
    assert api.client.post(url, "{", "application/json").status_code == 404
    assert api.get("cases/")["items"] == []
    case.memberships.create(user=user, role=Role.VIEWER)
    assert api.client.post(url, "{", "application/json").json()["code"] == "forbidden"
    assert next(audit.events(case.pk)).action == audit.REFUSAL
    assert api.get(f"cases/{case.pk}/")["role"] == "viewer"
    assert api.post(f"cases/{case.pk}/selectors/", selectors=["email", "a@b.example"])["misses"] == [
        "email",
        "a@b.example",
    ]


def test_a_search_is_logged_under_the_tokens_user(api, case):
    api.get(f"cases/{case.pk}/search/", q="vps")
    event = next(audit.events(case.pk))
    assert (event.user, event.action, event.details["page"]) == ("owner", "search", "api-search-posts")


@pytest.mark.parametrize(
    ("body", "status"),
    [
        ("{", 400),
        (b"\xff", 400),
        ("[" * 100_000, 400),
        ("[]", 422),
        ("", 422),
        ('{"name": 1}', 422),
        ('{"name": " "}', 422),
        ('{"name": "a", "\\ud800": 1}', 422),
        ('{"name": "a\\u0000\\ud800"}', 201),
        (" " * 3_000_000, 413),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_a_bad_body_is_explained(api, body, status):
    answer = api.client.post("/api/cases/", body, "application/json")
    assert answer.status_code == status
    assert status == 201 or answer.json().keys() == {"code", "message", "fields", "url"}


def test_bad_paths_and_parameters_are_explained(api, case):
    for path in (f"cases/{10**30}/", f"cases/{'9' * 5000}/", "cases/x/", "cases"):
        assert api.get(path, 404)["code"] == "not_found"
    for name, value in [("limit", 201), ("limit", 0), ("cursor", 10**30), ("cursor", "\0")]:
        assert list(api.get("cases/", 422, **{name: value})["fields"]) == [name]
    for path in ("accounts", "identifiers", "providers", "search"):
        assert api.get(f"cases/{case.pk}/{path}/", q="a\0")["items"] == []
    assert api.client.put("/api/cases/").json()["code"] == "wrong_method"
    assert api.client.generic("POST", f"/api/cases/{case.pk}/uploads/", "x", "multipart/form-data").status_code == 400


def test_too_many_requests_wait_for_the_next_minute(api, monkeypatch):
    monkeypatch.setattr(guard, "REQUESTS_A_MINUTE", 1)
    monkeypatch.setattr(guard, "time", lambda: 45)
    api.get("cases/")
    answer = api.client.get("/api/cases/")
    assert (answer.status_code, answer["Retry-After"]) == (429, "15")
    monkeypatch.setattr(guard, "time", lambda: 60)
    api.get("cases/")


def test_query_counts_do_not_grow(api, case, ingest):
    def counts():
        found = {}
        for name in ("uploads", "jobs", "search", "providers", "accounts", "posts", "identifiers", "links"):
            api.get(f"cases/{case.pk}/{name}/")
            with CaptureQueriesContext(connection) as queries:
                assert api.get(f"cases/{case.pk}/{name}/")["items"]
            found[name] = len(queries)
        return found

    ingest(ADVERT, ADVERT | {"author": "sosna", "thread_id": 2})
    few = counts()
    ingest(*(ADVERT | {"author": name, "thread_id": name} for name in ("dub", "klen", "yasen")), source="second")
    assert counts() == few


def test_the_reference_is_public_and_types_every_answer(client):
    schema = client.get("/api/openapi.json").json()
    page = client.get("/api/docs").content.decode()
    for path, operations in schema["paths"].items():
        assert path.replace("{pk}", "{id}") in page
        for status, answer in (pair for one in operations.values() for pair in one["responses"].items()):
            assert status == "204" or path.endswith("/export/") or answer["content"]["application/json"]["schema"]
    assert {"country", "limit"} < {
        one["name"] for one in schema["paths"]["/api/cases/{pk}/search/"]["get"]["parameters"]
    }
