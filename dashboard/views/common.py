"""What the views share."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar, cast

from django.contrib import messages
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.core.files.uploadedfile import TemporaryUploadedFile
from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.http import url_has_allowed_host_and_scheme

from dashboard.access.standing import admit
from dashboard.models import CaseRecord, Role
from dashboard.readers.archives import shown_name
from dashboard.readers.containers import Given
from extraction.decoding import storable
from extraction.errors import InputError

_Record = TypeVar("_Record", bound=CaseRecord)
ROWS_A_PAGE = 100


def find(request: HttpRequest, model: type[_Record], pk: int, *related: str, needing: Role | None = None) -> _Record:
    """A record of another's case is as absent as one that never was. A request that may change it takes an analyst."""
    records = model.objects.visible_to(request.user).with_standing()
    record = get_object_or_404(records.select_related(*related) if related else records, pk=pk)
    admit(request, vars(record)["standing_case"], Role(vars(record)["standing_role"]), needing)
    return record


def administrator_of(request: HttpRequest) -> User:
    if not signed_in(request).is_superuser:
        raise PermissionDenied("That takes an administrator.")
    return signed_in(request)


def signed_in(request: HttpRequest) -> User:
    return cast(User, request.user)  # the middleware lets nobody else through


def page_of(request: HttpRequest, rows: QuerySet[Any] | Sequence[Any], size: int = ROWS_A_PAGE) -> Page[Any]:
    return Paginator(rows, size).get_page(request.GET.get("page"))


def parameter(request: HttpRequest, name: str) -> str:
    return storable(request.GET.get(name, "")).strip()[:200]


def posted(request: HttpRequest, name: str) -> str:
    return storable(request.POST.get(name, "")).strip()


def files_given(request: HttpRequest) -> list[Given]:
    files = [file for file in request.FILES.getlist("files") if isinstance(file, TemporaryUploadedFile)]
    return [Given(Path(file.temporary_file_path()), shown_name(file.name or "")) for file in files]


def back_or(request: HttpRequest, route: str, pk: int) -> HttpResponse:
    """Redirects to the page that the form names in `back`, if that is one of ours."""
    back = request.POST.get("back", "")
    is_ours = back.startswith("/") and back.isprintable() and url_has_allowed_host_and_scheme(back, None)
    return redirect(back) if is_ours else redirect(route, pk)


def whole_number(written: str | None) -> int:
    """Zero for anything else, and for what no database's integer would hold."""
    return int(written) if written and written.isdecimal() and len(written) < 10 else 0


@contextmanager
def telling_problems(request: HttpRequest) -> Iterator[None]:
    """Bad input becomes a message on the next page."""
    try:
        yield
    except InputError as error:
        messages.error(request, str(error))
