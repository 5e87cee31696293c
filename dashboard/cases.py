"""Finding and creating cases."""

from django.contrib.auth.models import User
from django.db import transaction

from dashboard import audit
from dashboard.installation import administrator
from dashboard.models import Case, Job, Role
from dashboard.models.cases import LONGEST_NAME
from extraction.decoding import storable
from extraction.errors import InputError


def checked_name(name: str) -> str:
    name = " ".join(storable(name).split())
    if not 0 < len(name) <= LONGEST_NAME:
        raise InputError(f"A name needs between 1 and {LONGEST_NAME} characters.")
    return name


@transaction.atomic
def own_case(owner: User, name: str) -> Case:
    """The owner's case of this name, created if there is none."""
    case, created = Case.objects.get_or_create(owner=owner, name=checked_name(name))
    if created:
        case.memberships.create(user=owner, role=Role.OWNER)
        audit.record(case, owner, "case created", name=case.name)
    return case


def administrators_case(name: str) -> Case | None:
    """The command line acts as the administrator, so a name never leads it into someone else's case."""
    cases = Case.objects.visible_to(administrator()).filter(name=checked_name(name))
    if len(cases) > 1:
        cases = cases.filter(owner=administrator())
        if not cases:
            raise InputError(f"The administrator is a member of several cases named {name!r}.")
    return cases.first()


def existing_case(name: str) -> Case:
    if case := administrators_case(name):
        return case
    raise InputError(f"The administrator is in no case named {name!r}.")


@transaction.atomic
def rename_case(case: Case, name: str, user: User) -> None:
    name = checked_name(name)
    if Case.objects.filter(owner=case.owner_id, name=name).exclude(pk=case.pk).exists():
        raise InputError("That name cannot be used. Choose another.")
    Case.objects.filter(pk=case.pk).update(name=name)
    audit.record(case, user, "case renamed", name=name)


def is_importing(case: Case) -> bool:
    return case.jobs.filter(state=Job.State.ACTIVE, upload__isnull=False).exists()
