"""Whether the installation is well, and what it is doing."""

import shutil

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.db import Error, connection
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from dashboard.jobs.progress import progress_of
from dashboard.jobs.tasks import queue_answers
from dashboard.jobs.workers import known_workers, live_processes
from dashboard.models import Case, Job
from dashboard.views.common import ROWS_A_PAGE, administrator_of

_LEAST_FREE_BYTES = 200 * 1024**2


@login_not_required
@require_safe
def health(request: HttpRequest) -> HttpResponse:
    """Pages need the database and the disk. Without the queue or a worker, jobs only wait."""
    parts = _parts()
    serving = parts["database"] and parts["disk"]
    status = "ok" if all(parts.values()) else "degraded" if serving else "down"
    return JsonResponse({"status": status, **parts}, status=200 if serving else 503)


@require_safe
def jobs(request: HttpRequest) -> HttpResponse:
    administrator = administrator_of(request)
    unfinished = Job.objects.filter(state=Job.State.ACTIVE).order_by("pk").values_list("pk", flat=True)
    latest = Job.objects.order_by("-pk").values_list("pk", flat=True)
    context = {
        "tab": "jobs",
        "parts": _parts(),
        "free": shutil.disk_usage(settings.HOSTSCOPE_HOME).free,
        "workers": known_workers(),
        "jobs": progress_of(Job.objects.filter(pk__in={*unfinished[:ROWS_A_PAGE], *latest[:ROWS_A_PAGE]})),
        # The names of files and cases, and the errors, are for a case's members.
        "own": set(Case.objects.visible_to(administrator).values_list("pk", flat=True)),
    }
    return render(request, "jobs.html", context)


def _parts() -> dict[str, bool]:
    try:
        with connection.cursor() as cursor:
            database = bool(cursor.execute("SELECT 1 FROM django_migrations LIMIT 1").fetchone())
    except Error:
        database = False
    disk = shutil.disk_usage(settings.HOSTSCOPE_HOME).free > _LEAST_FREE_BYTES
    return {"database": database, "disk": disk, "queue": queue_answers(), "workers": bool(live_processes())}
