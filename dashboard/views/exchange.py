"""Downloading a case's corrections, and uploading some."""

from pathlib import Path

from django.contrib import messages
from django.core.files.uploadedfile import TemporaryUploadedFile
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from dashboard.exchange.exporting import FORMATS, export_corrections
from dashboard.exchange.importing import Imported, import_corrections
from dashboard.jobs.tasks import dispatch
from dashboard.models import Case
from dashboard.views.common import find, parameter, signed_in, telling_problems
from extraction.decoding import storable
from extraction.errors import InputError

_LARGEST_MB = 20
_MOST_LISTED = 1000


def download(request: HttpRequest, pk: int) -> HttpResponse:
    case = find(request, Case, pk)
    file_format = parameter(request, "format") or FORMATS[0]
    if file_format not in FORMATS:
        messages.error(request, "Corrections are exported as JSONL or CoNLL.")
    elif text := "".join(export_corrections(case, file_format)):
        name = f"{slugify(case.name, allow_unicode=True)[:60] or 'case'}-corrections.{file_format}"
        headers = {"Content-Disposition": content_disposition_header(True, name)}
        return HttpResponse(text, "text/plain; charset=utf-8", headers=headers)
    else:
        messages.info(request, "This case has no corrections to export yet.")
    return redirect("import-corrections", case.pk)


def upload(request: HttpRequest, pk: int) -> HttpResponse:
    case = find(request, Case, pk)
    context: dict[str, object] = {"case": case, "tab": "corrections"}
    if request.method == "POST":
        with telling_problems(request):
            imported = _import_file(request, case)
            context |= {"imported": imported, "listed": imported.left_out[:_MOST_LISTED]}
    return render(request, "exchange.html", context)


def _import_file(request: HttpRequest, case: Case) -> Imported:
    file = request.FILES.get("file")
    if not isinstance(file, TemporaryUploadedFile):
        raise InputError("Choose a file to import.")
    if (file.size or 0) > _LARGEST_MB * 10**6:
        raise InputError(f"The file has more than {_LARGEST_MB} MB. Split it, or use the import_corrections command.")
    path, name = Path(file.temporary_file_path()), storable(file.name or "a file")
    imported = import_corrections(case, signed_in(request), path, name, "overrule" in request.POST)
    if imported.saved and imported.saved.job:
        dispatch(imported.saved.job.pk)
    return imported
