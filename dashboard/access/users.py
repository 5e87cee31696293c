"""What an administrator or the operator does to users."""

import secrets

from axes.utils import reset
from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.db import transaction
from django_otp.plugins.otp_totp.models import TOTPDevice

from dashboard import audit
from extraction.errors import InputError


def add_user(name: str, is_administrator: bool = False, by: User | None = None) -> str:
    """Returns the random password."""
    user = User(username=name, is_superuser=is_administrator, is_staff=is_administrator)
    try:
        user.full_clean(exclude=["password"])
    except ValidationError as error:
        raise InputError(error.messages[0]) from None
    password = _new_password(user)
    audit.record(None, by, "user added", name=user.username, administrator=is_administrator)
    return password


def user_named(name: str) -> User:
    if user := User.objects.filter(username=name, is_active=True).first():
        return user
    raise InputError(f"There is no user named {name}. An administrator adds one on the Users page.")


@transaction.atomic
def reset_access(user: User, by: User | None) -> str:
    """Ends every way in that the user had, and returns a new random password."""
    TOTPDevice.objects.filter(user=user).delete()
    user.tokens.all().delete()
    reset(username=user.username)
    audit.record(None, by, "access reset", name=user.username)
    return _new_password(user)


def unlock(user: User, by: User) -> None:
    reset(username=user.username)
    audit.record(None, by, "user unlocked", name=user.username)


def set_standing(user: User, by: User, is_active: bool, is_administrator: bool) -> None:
    if user == by:
        raise InputError("Another administrator must do that, so that there is always one.")
    user.is_active, user.is_superuser, user.is_staff = is_active, is_administrator, is_administrator
    user.save()
    audit.record(None, by, "user changed", name=user.username, active=is_active, administrator=is_administrator)


def _new_password(user: User) -> str:
    user.set_password(password := secrets.token_hex(10))
    user.save()
    return password
