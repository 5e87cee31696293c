"""The page of exports, their files, and a provider's dossier."""

from contextlib import ExitStack
from tempfile import TemporaryFile

from django.conf import settings
from django.contrib.auth.models import User
from django.http import FileResponse, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render

from dashboard.cases import is_importing
from dashboard.exports.dossier import dossier
from dashboard.exports.formats import DEFAULT_TABLE, FORMATS, write_export
from dashboard.exports.tables import TABLES
from dashboard.models import Case, Provider
from dashboard.notes import standings
from dashboard.views.common import find, page_of, parameter, signed_in, telling_problems


def exports(request: HttpRequest, pk: int) -> HttpResponseBase:
    case = find(request, Case, pk)
    if "format" in request.GET:
        return _download(request, case, None)
    listed = case.providers.exclude(summary={}).only("name", "case").order_by("name", "pk")
    page, standing = page_of(request, listed.prefetch_related("accounts__source")), standings(case)
    context = {
        "case": case,
        "tab": "exports",
        "tables": list(TABLES),
        "page": page,
        "rows": [(provider, standing[provider.pk]) for provider in page],
        "unfinished": is_importing(case),
    }
    return render(request, "exports.html", context)


def provider_dossier(request: HttpRequest, pk: int) -> HttpResponseBase:
    provider = find(request, Provider, pk, "case")
    if "format" in request.GET:
        return _download(request, provider.case, provider)
    with telling_problems(request):
        return render(request, "dossier.html", dossier(provider, signed_in(request)))
    return redirect("exports", provider.case_id)


def _download(request: HttpRequest, case: Case, only: Provider | None) -> FileResponse | HttpResponse:
    format, table = parameter(request, "format"), parameter(request, "table") or DEFAULT_TABLE
    with telling_problems(request):
        return export_download(case, signed_in(request), only, format, table)
    return redirect("exports", case.pk)


def export_download(case: Case, user: User, only: Provider | None, format: str, table: str) -> FileResponse:
    with ExitStack() as unless_sent:
        file = unless_sent.enter_context(TemporaryFile(dir=settings.HOSTSCOPE_HOME))
        name = write_export(case, user, format, file, only, table)
        file.seek(0)
        unless_sent.pop_all()
        return FileResponse(file, as_attachment=True, filename=name, content_type=FORMATS[format].media_type)
