"""What the views share."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar, cast

from django.contrib.auth.models import User
from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from dashboard.models.access import CaseRecord
from extraction.decoding import storable

_Record = TypeVar("_Record", bound=CaseRecord)
_View = TypeVar("_View", bound=Callable[..., Any])
ROWS_A_PAGE = 100


def find(request: HttpRequest, model: type[_Record], pk: int, *related: str) -> _Record:
    """A record of another's case is as absent as one that never was."""
    records = model.objects.visible_to(request.user)
    return get_object_or_404(records.select_related(*related) if related else records, pk=pk)


def reads_only(view: _View) -> _View:
    """Lets a viewer post to it. Posting to any other view takes an analyst."""
    view.reads_only = True  # type: ignore[attr-defined]
    return view


def signed_in(request: HttpRequest) -> User:
    return cast(User, request.user)  # the middleware lets nobody else through


def page_of(request: HttpRequest, rows: QuerySet[Any] | Sequence[Any], size: int = ROWS_A_PAGE) -> Page[Any]:
    return Paginator(rows, size).get_page(request.GET.get("page"))


def parameter(request: HttpRequest, name: str) -> str:
    return storable(request.GET.get(name, "")).strip()[:200]
