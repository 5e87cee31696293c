"""A case's members, and their roles."""

from django.contrib.auth.models import User
from django.db import transaction

from dashboard import audit
from dashboard.models import Case, Role
from extraction.errors import InputError


@transaction.atomic
def set_role(case: Case, user: User, role: Role | None, by: User | None) -> None:
    """None takes the user out of the case."""
    case.lock()
    if role != Role.OWNER:
        _hand_over(case, user)
    if role:
        case.memberships.update_or_create(user=user, defaults={"role": role})
    else:
        case.memberships.filter(user=user).delete()
    audit.record(case, by, "membership", member=user.username, role=role.label if role else "none")


def _hand_over(case: Case, leaving: User) -> None:
    """A case is filed under one of its owners, whom its name would lead back into it."""
    owners = case.memberships.filter(role=Role.OWNER)
    if not owners.filter(user=leaving).exists():
        return
    others = owners.exclude(user=leaving).filter(user__is_active=True).order_by("pk")
    if not others:
        raise InputError("A case needs an owner. Make someone else an owner first.")
    if Case.objects.filter(pk=case.pk, owner=leaving).exists():
        if not (heir := others.exclude(user__owned_cases__name=case.name).first()):
            raise InputError("The other owner has a case of this name already. Rename one of the two first.")
        Case.objects.filter(pk=case.pk).update(owner=heir.user_id)
