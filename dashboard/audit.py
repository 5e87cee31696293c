"""Who did what."""

from django.contrib.auth.models import User

from dashboard.models import Case


def record(case: Case | None, user: User | None, action: str, **details: object) -> None:
    """Appends to the log."""
