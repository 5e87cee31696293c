import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import transaction

from dashboard import audit, chain
from dashboard.access.roles import set_role
from dashboard.models import Role


@pytest.fixture
def log():
    for number in range(4):
        audit.write(7, "vera", "view", {"path": f"/posts/{number}/"})
    return audit.log_of(7)


def test_views_searches_exports_and_refusals_are_logged(member, case, django_user_model):
    member.get(f"/cases/{case.pk}/accounts/")
    member.get(f"/cases/{case.pk}/progress/")
    member.get(f"/cases/{case.pk}/accounts/?q=кедр")
    member.get(f"/cases/{case.pk}/audit/?download")
    set_role(case, viewer := django_user_model.objects.create_user("viewer"), Role.VIEWER, None)
    member.force_login(viewer)
    member.get(f"/cases/{case.pk}/audit/")
    events = list(audit.events(case.pk))[::-1]
    assert [(event.user, event.action) for event in events] == [
        ("owner", "view"),
        ("owner", "search"),
        ("owner", "export"),
        ("viewer", "refusal"),
    ]
    assert events[1].details["query"] == "q=кедр"


def test_an_owner_reads_the_sign_ins_of_members_alone(member, case):
    for name in ("owner", "stranger"):
        audit.write(None, name, audit.SIGN_IN, {})
    assert [event.user for event in member.get(f"/cases/{case.pk}/audit/").context["events"]] == ["owner"]


def test_what_is_rolled_back_is_not_logged(case, owner, django_capture_on_commit_callbacks):
    with django_capture_on_commit_callbacks(execute=True):
        with pytest.raises(ZeroDivisionError), transaction.atomic():
            audit.record(case, owner, "merge")
            raise ZeroDivisionError
        audit.record(case, owner, "export")
    assert [event.action for event in audit.events(case.pk)] == ["export"]


@pytest.mark.parametrize(
    ("alter", "broken_at"),
    [
        (lambda lines: lines, None),
        (lambda lines: [lines[0], *lines[2:]], 2),
        (lambda lines: [lines[1], lines[0], *lines[2:]], 1),
        (lambda lines: [line.replace("/posts/2/", "/posts/9/") for line in lines], 3),
        (lambda lines: [*lines[:3], lines[3].replace("vera", "oleg")], 4),
        (lambda lines: [*lines[:2], "junk\n", *lines[2:]], 3),
    ],
)
def test_an_alteration_breaks_the_chain_where_it_was_made(log, alter, broken_at):
    log.write_text("".join(alter(log.read_text().splitlines(keepends=True))))
    audit.write(7, "vera", "view", {})
    assert chain.first_break(log) == broken_at


def test_half_a_line_and_writers_at_once_leave_it_whole(log):
    log.write_text(log.read_text() + '{"entry": {"at"')
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda number: audit.write(7, "vera", "view", {"n": number}), range(100)))
    assert chain.first_break(log) is None
    assert [event.number for event in audit.events(7)] == list(range(104, 0, -1))


def test_erased_details_leave_the_chain_whole(log):
    last = next(audit.events(7)).hash
    chain.erase_details(log)
    assert "/posts/" not in log.read_text()
    assert (chain.first_break(log), json.loads(log.read_text().splitlines()[-1])["hash"]) == (None, last)


def test_a_search_of_all_cases_is_logged_in_each(member, case):
    member.get("/search/?q=vps")
    assert [event.details["query"] for event in audit.events(case.pk, action=audit.SEARCH)] == ["q=vps"]
