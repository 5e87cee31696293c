"""Uploading exports, and following what became of them."""

from django.contrib import messages
from django.http import FileResponse, Http404, HttpRequest, HttpResponse, JsonResponse, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from dashboard import audit
from dashboard.importing import drafts
from dashboard.importing.choices import checked_choices
from dashboard.importing.report import OUTCOMES, file_counts, files_table, rejected_table
from dashboard.importing.undoing import undo_import
from dashboard.jobs import engine
from dashboard.jobs.progress import progress_of, reading_jobs, running_in
from dashboard.jobs.tasks import dispatch
from dashboard.models import Case, Job, Upload
from dashboard.spreadsheets import csv_download
from dashboard.views.common import find, page_of, posted, signed_in, telling_problems


def uploads(request: HttpRequest, pk: int) -> HttpResponse:
    case = find(request, Case, pk)
    if request.method == "POST":
        with telling_problems(request):
            files, choices = request.FILES.getlist("files"), checked_choices({"source": posted(request, "source")})
            return redirect("draft", drafts.draft_of_files(case, signed_in(request), files, choices).pk)
        return redirect("uploads", case.pk)
    context = {
        "case": case,
        "tab": "uploads",
        "jobs": progress_of(reading_jobs(case).exclude(upload=None, state=Job.State.DONE)),
        "drafts": case.drafts.filter(upload=None).select_related("made_by").defer("files", "findings").order_by("-pk"),
        "sources": case.sources.order_by("name"),
    }
    return render(request, "uploads.html", context)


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


def import_report(request: HttpRequest, pk: int) -> HttpResponse:
    upload = find(request, Upload, pk, "case", "uploaded_by", "job")
    # Those that were left out come first.
    page = page_of(request, upload.files.order_by("outcome", "number"))
    context = {
        "case": upload.case,
        "tab": "uploads",
        "upload": upload,
        "unread": upload.rows - upload.rows_read,
        "file_counts": file_counts(upload),
        "page": page,
        "files": [(member, OUTCOMES[member.outcome]) for member in page],
    }
    return render(request, "import_report.html", context)


def rejections(request: HttpRequest, pk: int) -> HttpResponse:
    upload = find(request, Upload, pk, "case")
    page = page_of(request, upload.rejections.defer("cells").order_by("pk"))
    names = dict(upload.files.filter(number__in={row.member for row in page}).values_list("number", "name"))
    rows = [(row, names[row.member]) for row in page]
    context = {"case": upload.case, "tab": "uploads", "upload": upload, "page": page, "rows": rows}
    return render(request, "rejections.html", context)


def rejected_csv(request: HttpRequest, pk: int) -> StreamingHttpResponse:
    return csv_download(rejected_table(_exported(request, pk, "rejected rows")), f"upload-{pk}-rejected.csv")


def files_csv(request: HttpRequest, pk: int) -> StreamingHttpResponse:
    return csv_download(files_table(_exported(request, pk, "list of files")), f"upload-{pk}-files.csv")


def original(request: HttpRequest, pk: int) -> FileResponse:
    upload = _exported(request, pk, "original")
    return FileResponse(
        upload.path.open("rb"), as_attachment=True, filename=upload.name, content_type="application/octet-stream"
    )


def _exported(request: HttpRequest, pk: int, what: str) -> Upload:
    upload = find(request, Upload, pk, "case")
    if not upload.sha256:
        raise Http404
    audit.record(upload.case, signed_in(request), audit.EXPORT, what=what, upload=upload.pk, file=upload.name)
    return upload


@require_POST
def undo(request: HttpRequest, pk: int) -> HttpResponse:
    upload = find(request, Upload, pk, "case")
    if job := undo_import(upload, signed_in(request)):
        dispatch(job.pk)
        messages.info(request, f"The import of {upload.name} is being undone.")
    return redirect("uploads", upload.case_id)
