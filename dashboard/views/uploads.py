"""Uploading exports, and following what became of them."""

from pathlib import Path

from django.contrib import messages
from django.core.files.uploadedfile import TemporaryUploadedFile
from django.http import FileResponse, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from dashboard.jobs import engine
from dashboard.jobs.progress import progress_of, reading_jobs, running_in
from dashboard.jobs.tasks import dispatch
from dashboard.models import Case, Job, Upload
from dashboard.readers.dates import DAY_FIRST, MONTH_FIRST
from dashboard.readers.export import survey
from dashboard.uploads import accept_upload
from dashboard.views.common import find, page_of, signed_in
from extraction.errors import InputError


def uploads(request: HttpRequest, pk: int) -> HttpResponse:
    case = find(request, Case, pk)
    if request.method == "POST":
        _accept_files(request, case)
        return redirect("uploads", case.pk)
    jobs = progress_of(reading_jobs(case).exclude(upload=None, state=Job.State.DONE))
    return render(
        request,
        "uploads.html",
        {"case": case, "tab": "uploads", "jobs": jobs, "sources": case.sources.order_by("name")},
    )


def _accept_files(request: HttpRequest, case: Case) -> None:
    files = [file for file in request.FILES.getlist("files") if isinstance(file, TemporaryUploadedFile)]
    if not files:
        messages.error(request, "Choose a file to upload.")
    order = request.POST.get("date_order", "")
    for file in files:
        name = file.name or "export"
        try:
            export = survey(
                Path(file.temporary_file_path()),
                name,
                request.POST.get("encoding", ""),
                order if order in (DAY_FIRST, MONTH_FIRST) else "",
            )
            dispatch(accept_upload(case, signed_in(request), export, name, request.POST.get("source", "")).pk)
        except InputError as error:
            messages.error(request, str(error))


def progress(request: HttpRequest, pk: int) -> HttpResponse:
    running = running_in(find(request, Case, pk))
    return JsonResponse({str(one.job.pk): {"caption": one.caption, "percent": one.percent} for one in running})


@require_POST
def cancel_job(request: HttpRequest, pk: int) -> HttpResponse:
    job = find(request, Job, pk)
    engine.cancel(job)
    return _back(request, job)


@require_POST
def retry_job(request: HttpRequest, pk: int) -> HttpResponse:
    job = find(request, Job, pk)
    engine.retry(job)
    dispatch(job.pk)
    return _back(request, job)


def _back(request: HttpRequest, job: Job) -> HttpResponse:
    return redirect("models" if "models" in request.POST else "uploads", job.case_id)


def rejections(request: HttpRequest, pk: int) -> HttpResponse:
    upload = find(request, Upload, pk, "case")
    page = page_of(request, upload.rejections.order_by("line"))
    return render(request, "rejections.html", {"case": upload.case, "tab": "uploads", "upload": upload, "page": page})


def original(request: HttpRequest, pk: int) -> FileResponse:
    upload = find(request, Upload, pk)
    return FileResponse(
        upload.path.open("rb"), as_attachment=True, filename=upload.name, content_type="application/octet-stream"
    )
