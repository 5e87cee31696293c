"""Deletes a case. Nobody can open it from the first moment, and a job then takes away all that it held."""

import secrets
import shutil
import time
from datetime import timedelta
from graphlib import TopologicalSorter

from django.apps import apps
from django.conf import settings
from django.contrib.auth.models import User
from django.db import connection, transaction
from django.db.models import QuerySet
from django.utils import timezone

from dashboard import audit, chain
from dashboard.bulk import batches
from dashboard.models import Case, CaseRecord, Chunk, Job, ModelVersion, Source, Upload
from dashboard.models.uploads import uploads_folder
from dashboard.retraining.folders import remove_attempts
from dashboard.search.engine import purge_index
from dashboard.versions.lineage import Lineage
from dashboard.versions.serving import lock_versions
from dashboard.versions.sharing import replace_unusable

# Short writes, so that other cases do not wait long for SQLite.
_BATCH_ROWS = 2000


@transaction.atomic
def start_deletion(case: Case, user: User) -> list[Job]:
    """The jobs are yet to be started: the deletion, and a new reading of each case that loses its model."""
    lock_versions()
    case.lock()
    case.memberships.all().delete()
    Case.objects.filter(pk=case.pk).update(name=f"Being deleted {secrets.token_hex(8)}", retrain_after=0)
    lineage = Lineage()
    # A model may have memorised posts, and so may any that was trained from it.
    taught = [pk for pk, model in lineage.versions.items() if any(one.case_id == case.pk for one in lineage.of(model))]
    ModelVersion.objects.filter(pk__in=taught).update(erased=True, shared_at=None, shared_by=None)
    for job in case.jobs.filter(state=Job.State.ACTIVE):
        job.end(Job.State.CANCELLED)
    audit.record(case, user, "case deleted")
    audit.record(None, user, "case deleted", number=case.pk)
    rereadings = replace_unusable("was deleted with the case that it learned from", sparing=case)
    return [Job.objects.create(case=case, deletes_case=True), *rereadings]


def erase_case(job: Job) -> None:
    """The case's row, and this job with it, goes last, so whatever an attempt leaves is still owed."""
    while _others_at_work(job).exists():
        time.sleep(0.2)
    case_id = job.case_id
    shutil.rmtree(uploads_folder(case_id), ignore_errors=not uploads_folder(case_id).exists())
    remove_attempts(job.case)
    for model in _children_first():
        rows = model._base_manager.filter(**{model.path_to_case: case_id})
        for batch in batches(rows.order_by("-pk").values_list("pk", flat=True), _BATCH_ROWS):
            # Django's own `delete` would load every row to look for its children, which are gone already.
            model._base_manager.filter(pk__in=batch)._raw_delete(connection.alias)
    purge_index()
    chain.erase_details(audit.log_of(case_id))
    with transaction.atomic():
        job.case.lock()
        ModelVersion.objects.filter(case=case_id).update(case=None)
        Case.objects.filter(pk=case_id).delete()
    if connection.vendor == "sqlite" and not connection.in_atomic_block:
        connection.cursor().execute("PRAGMA wal_checkpoint(TRUNCATE)")  # the log still has the old pages


def _others_at_work(job: Job) -> QuerySet[Chunk]:
    alive_since = timezone.now() - timedelta(seconds=settings.DEAD_AFTER_SECONDS)
    running = Chunk.objects.filter(job__case=job.case_id, state=Chunk.State.RUNNING, heartbeat__gt=alive_since)
    return running.exclude(job=job)


def _children_first() -> list[type[CaseRecord]]:
    """Without jobs and what they refer to, which are few."""
    records = [model for model in apps.get_models() if issubclass(model, CaseRecord)]
    children = {
        model: {one for one in records if one is not model and model in (f.related_model for f in one._meta.fields)}
        for model in records
    }
    order = TopologicalSorter(children).static_order()
    return [model for model in order if model not in (Case, Job, Chunk, Upload, Source)]
