import re
import time
from datetime import timedelta

import pytest
from axes.models import AccessAttempt
from django.utils import timezone
from django_otp.oath import totp

from dashboard import audit
from dashboard.access import second_factor
from dashboard.access.tokens import issue_token, user_of_token
from dashboard.access.users import add_user, reset_access, user_named
from dashboard.models import Token

pytestmark = pytest.mark.django_db


@pytest.fixture
def sign_in(client):
    password = add_user("vera")

    def attempt(address="127.0.0.1", **given):
        fields = {"username": "vera", "password": password} | given
        return client.post("/sign-in/", fields, REMOTE_ADDR=address).status_code

    return attempt


@pytest.fixture
def administrator(client, django_user_model):
    client.force_login(django_user_model.objects.create_superuser("chief"))
    return client


def test_five_wrong_passwords_lock_the_name_from_anywhere_for_a_while(sign_in):
    assert [sign_in(f"192.0.2.{number}", password="wrong") for number in range(5)] == [200] * 4 + [429]
    assert sign_in() == 429
    AccessAttempt.objects.update(attempt_time=timezone.now() - timedelta(minutes=16))
    assert sign_in() == 302


def test_the_log_has_sign_ins_but_no_mistyped_password(sign_in):
    sign_in(username="my secret words")
    sign_in(password="wrong")
    sign_in()
    assert [(event.user, event.action) for event in audit.events(None)] == [
        ("vera", "sign-in"),
        ("vera", "sign-in refused"),
        ("", "sign-in refused"),
    ]


def test_a_second_factor_is_needed_once_it_is_on_and_each_code_works_once(client, sign_in):
    sign_in()
    client.post("/me/second-factor/")
    assert client.get("/me/second-factor.png").content.startswith(b"\x89PNG")
    key = second_factor.device_of(user_named("vera"), confirmed=False).bin_key
    client.post("/me/second-factor/", {"code": f"{totp(key):06}"})
    assert client.get("/me/second-factor.png").status_code == 404
    client.post("/sign-out/")
    following = f"{totp(key, drift=1):06}"
    assert sign_in(code=following) == 302
    client.post("/sign-out/")
    assert [sign_in(code=code) for code in (following, "", "1", "2", "3")] == [200] * 4 + [429]


@pytest.mark.parametrize(("moment", "hours"), [("active", 1.1), ("began", 12.1)])
def test_a_session_ends_when_idle_or_old(client, sign_in, moment, hours):
    sign_in()
    assert "no-store" in client.get("/")["Cache-Control"]
    session = client.session
    session[moment] = time.time() - hours * 3600
    session.save()
    assert client.get("/").url == "/sign-in/?next=/"


def test_a_token_is_shown_once_stored_hashed_and_revocable(member, owner):
    secret = member.post("/me/tokens/", {"name": "script", "days": "30"}).context["secret"]
    assert user_of_token(secret) == owner
    assert secret not in str(Token.objects.values().get()) + member.get("/me/").text
    member.post("/me/tokens/", {"revoke": Token.objects.get().pk})
    assert user_of_token(secret) is None


def test_a_token_ends_with_its_time_its_user_or_a_reset(owner):
    old = issue_token(owner, "old")
    Token.objects.update(expires_at=timezone.now())
    new = issue_token(owner, "new")
    assert (user_of_token(old), user_of_token(new)) == (None, owner)
    reset_access(owner, None)
    assert user_of_token(new) is None
    last = issue_token(owner, "last")
    owner.is_active = False
    owner.save()
    assert user_of_token(last) is None


def test_nobody_revokes_anothers_token(administrator, owner):
    issue_token(owner, "theirs")
    assert administrator.post("/me/tokens/", {"revoke": Token.objects.get().pk}).status_code == 404


def test_an_administrator_adds_disables_and_resets_users(administrator, django_user_model):
    def act(action, name="oleg"):
        return administrator.post("/admin/users/", {"action": action, "name": name}).text

    first, second = (re.search(r'id="password">(\w+)', act(action))[1] for action in ("add", "reset"))
    assert [user_named("oleg").check_password(password) for password in (first, second)] == [False, True]
    act("disable")
    act("disable", "chief")
    assert [user.username for user in django_user_model.objects.filter(is_active=True)] == ["chief"]
