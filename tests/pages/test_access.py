"""Walks every route, so that a new one cannot go unguarded."""

import re

import pytest
from django.core.management import call_command
from django.db import connection
from django.test import Client
from django.urls import reverse

from dashboard.access.tokens import issue_token
from dashboard.models import Role
from tests.routes import address, routes

PUBLIC = {"sign-in", "health", "api-docs", "api-openapi", "api-root", "api-unknown"}
# These name no record. They show a user's own, or those of all their cases.
PERSONAL = {"cases", "demo", "search-all", "sign-out", "password", "me", "tokens", "api-list-cases", "api-create-case"}
PERSONAL |= {"second-factor", "second-factor-picture"}
ADMINISTRATORS = {"users", "jobs", "installation-log"}
OWNERS = {"audit", "members", "rename-case", "delete-case"}
VIEWERS_MAY_POST, VIEWERS_MAY_NOT_GET = (
    {"selectors", "api-selectors"},
    {"audit", "draft", "api-get-draft", "api-discard-draft"},
)
CHANGING = ("POST", "PUT", "PATCH", "DELETE")


@pytest.fixture
def someone(django_user_model, case):
    """A client with both a session and a token."""

    def make(role=None, **kind):
        user = django_user_model.objects.create_user(f"user{role}", **kind)
        if role:
            case.memberships.create(user=user, role=role)
        client = Client(headers={"Authorization": f"Bearer {issue_token(user, 'Test')}"})
        client.force_login(user)
        client.get("/api/cases/"), client.get("/")  # the first use of each is noted
        return client

    return make


def answers(client, url, methods=("GET", *CHANGING)):
    """The statuses of the methods that the route has."""
    return {client.generic(method, url).status_code for method in methods} - {405}


def refuse_writes(execute, sql, *arguments):
    assert not sql.startswith(("INSERT", "UPDATE", "DELETE")), sql
    return execute(sql, *arguments)


def test_every_route_is_guarded_against_anonymous_users_non_members_and_viewers(client, someone, all_urls):
    assert {name for name, _ in routes()} == all_urls.keys() | PUBLIC | PERSONAL | ADMINISTRATORS
    unnumbered = {name: address(pattern) for name, pattern in routes() if name in PERSONAL | ADMINISTRATORS}
    stranger, viewer, analyst = someone(is_superuser=True), someone(Role.VIEWER), someone(Role.ANALYST)
    with connection.execute_wrapper(refuse_writes):
        for name, url in (all_urls | unnumbered).items():
            if name.startswith("api-"):
                assert answers(client, url) == {401}, name
            else:
                assert client.get(url).url == client.post(url).url == f"/sign-in/?next={url}"
        for name, url in all_urls.items():
            assert answers(stranger, url) == {404}, name
            assert answers(viewer, url, CHANGING) <= {403} or name in VIEWERS_MAY_POST, name
        for name in OWNERS:
            assert answers(analyst, all_urls[name], CHANGING) == {403}, name
        for name in ADMINISTRATORS:
            assert (answers(analyst, reverse(name)), stranger.get(reverse(name)).status_code) == ({403}, 200)
    assert {name for name, url in all_urls.items() if answers(viewer, url, ["GET"]) == {403}} == VIEWERS_MAY_NOT_GET
    assert not stranger.get("/").context["cases"] and not stranger.get("/api/cases/").json()["items"]
    assert "kedr" not in stranger.get("/search/?q=vps").text + stranger.get("/admin/jobs/").text


def test_a_viewer_is_offered_no_form_that_would_be_refused(someone, urls):
    viewer = someone(Role.VIEWER)
    for name, url in urls.items():
        if name not in VIEWERS_MAY_POST and (page := viewer.get(url)).get("Content-Type", "").startswith("text/html"):
            main = "" if page.streaming else page.text.partition("<main")[2]
            forms = "".join(re.findall(r'<form[^>]* method="post".*?</form>', main, re.DOTALL))
            assert "<button" not in forms and "data-command" not in main, name


def test_a_name_in_use_does_not_betray_anothers_case(someone, case):
    assert someone().post("/", {"name": case.name}).url == f"/cases/{case.pk + 1}/uploads/"


def test_the_command_line_does_not_import_into_anothers_case_of_the_same_name(someone, case, write_export):
    administrator = someone(is_superuser=True)
    call_command("ingest", write_export({"text": "a"}), case=case.name)
    assert not case.posts.exists()
    assert administrator.get("/").context["cases"].get().posts.count() == 1
