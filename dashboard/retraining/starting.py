"""When a case is retrained."""

from contextlib import suppress

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import QuerySet

from dashboard.models import Case, Job, Retraining, Verdict
from dashboard.retraining.material import standing_edits, standing_verdicts
from dashboard.versions.serving import active_model
from extraction.errors import InputError
from extraction.training.apart import missing_libraries


def under_way(case: Case) -> QuerySet[Retraining]:
    return case.retrainings.filter(job__state=Job.State.ACTIVE, model=None)


def news(case: Case) -> int:
    """The edits and verdicts since the last retraining was started, so one that failed is not repeated."""
    last = case.retrainings.order_by("pk").values_list("job__created_at", flat=True).last()
    since = {"made_at__gt": last} if last else {}
    return case.edits.filter(**since).count() + Verdict.objects.filter(account__case=case, **since).count()


def obstacle(case: Case) -> str:
    """Why the case cannot be retrained now, if it cannot."""
    edits, verdicts = standing_edits(case), standing_verdicts(case)
    if edits and (missing := missing_libraries()):
        return (
            f"Retraining needs {', '.join(missing)}. To install what is missing, start ./run once with a network, "
            "or install Hostscope's “retrain” extra."
        )
    if not edits and not verdicts:
        return "There is nothing to learn from yet. Correct some highlights, or rule on an account."
    if case.retrainings.filter(model=active_model(case)).values_list("edits", "verdicts").first() == (edits, verdicts):
        return "The active model was trained after the last correction and verdict."
    return ""


@transaction.atomic
def start_retraining(case: Case, user: User | None) -> Job:
    """The job is yet to be dispatched. A case has one at a time."""
    case.lock()
    if running := under_way(case).first():
        return running.job
    if reason := obstacle(case):
        raise InputError(reason)
    return Retraining.objects.create(case=case, job=Job.objects.create(case=case), started_by=user).job


def start_those_due() -> list[Job]:
    jobs = []
    for case in Case.objects.filter(retrain_after__gt=0):
        if news(case) >= case.retrain_after and not under_way(case).exists() and not obstacle(case):
            with suppress(InputError):  # a person was quicker
                jobs.append(start_retraining(case, None))
    return jobs
