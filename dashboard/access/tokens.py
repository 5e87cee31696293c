"""The secrets with which programs use the API."""

import hashlib
import secrets
from datetime import timedelta

from django.contrib.auth.models import User
from django.utils import timezone

from dashboard import audit
from dashboard.cases import checked_name
from dashboard.models import Token
from extraction.errors import InputError

USUAL_DAYS, MOST_DAYS = 90, 730
# A write for every request would make each wait for SQLite's one writer.
_NOTE_USE_EVERY = timedelta(hours=1)


def issue_token(user: User, name: str, days: int = USUAL_DAYS) -> str:
    if not 0 < days <= MOST_DAYS:
        raise InputError(f"A token lasts between 1 and {MOST_DAYS} days.")
    secret = f"hostscope_{secrets.token_urlsafe(32)}"
    expires_at = timezone.now() + timedelta(days)
    token = Token.objects.create(user=user, name=checked_name(name), sha256=_hashed(secret), expires_at=expires_at)
    audit.record(None, user, "token issued", token=token.pk, name=token.name, days=days)
    return secret


def revoke_token(token: Token, by: User) -> None:
    audit.record(None, by, "token revoked", token=token.pk, name=token.name)
    token.delete()


def user_of_token(secret: str) -> User | None:
    now = timezone.now()
    valid = Token.objects.filter(sha256=_hashed(secret), expires_at__gt=now, user__is_active=True)
    if not (token := valid.select_related("user").first()):
        return None
    if not token.used_at or now - token.used_at > _NOTE_USE_EVERY:
        valid.update(used_at=now)
    return token.user


def _hashed(secret: str) -> str:
    """The secret has 256 random bits, so a slow or salted hash would add nothing."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
