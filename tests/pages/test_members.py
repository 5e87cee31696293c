import pytest

from dashboard.cases import own_case
from dashboard.models import Role


@pytest.fixture
def colleague(django_user_model):
    return django_user_model.objects.create_user("colleague")


@pytest.fixture
def as_user(client, case):
    def ask(user, **posted):
        client.force_login(user)
        return (client.post if posted else client.get)(f"/cases/{case.pk}/members/", posted).status_code

    return ask


def test_only_an_owner_adds_and_removes_members(as_user, owner, colleague):
    as_user(owner, name="colleague", role="ANALYST")
    assert (as_user(colleague), as_user(colleague, name="colleague", role="OWNER")) == (200, 403)
    as_user(owner, name="colleague", remove="")
    assert as_user(colleague) == 404


def test_the_last_owner_stays(as_user, case, owner):
    as_user(owner, name="owner", role="VIEWER")
    as_user(owner, name="owner", remove="")
    assert case.memberships.get().role == Role.OWNER


def test_its_name_does_not_lead_a_removed_founder_back_into_a_case(as_user, case, owner, colleague):
    as_user(owner, name="colleague", role="OWNER")
    as_user(colleague, name="owner", remove="")
    assert own_case(owner, case.name) != case
    assert as_user(owner) == 404
