"""Letting other cases use a model that one case has trained."""

from django.contrib.auth.models import User
from django.db import transaction
from django.utils import timezone

from dashboard.models import Case, Job, ModelVersion
from dashboard.versions.lineage import Lineage
from dashboard.versions.serving import activate, active_model, earlier_model, lock_versions, shipped_model


def share(model: ModelVersion, administrator: User) -> None:
    ModelVersion.objects.filter(pk=model.pk, shared_at=None).update(shared_by=administrator, shared_at=timezone.now())


@transaction.atomic
def withdraw(model: ModelVersion) -> list[Job]:
    """Other cases lose it, and all that they have trained from it. The jobs are yet to be started."""
    lock_versions()
    ModelVersion.objects.filter(pk=model.pk).update(shared_by=None, shared_at=None)
    return replace_unusable("was withdrawn")


def replace_unusable(why: str, sparing: Case | None = None) -> list[Job]:
    """Call it with the versions locked."""
    lineage, jobs = Lineage(), []
    cases = Case.objects.exclude(activations=None).exclude(pk=sparing.pk if sparing else 0).distinct()
    for case in [None, *cases]:
        if not lineage.may_serve(active := active_model(case), case):
            note = f"Model {active.version} {why}."
            jobs += activate(earlier_model(case, lineage) or shipped_model(), case, None, note)
    return jobs
