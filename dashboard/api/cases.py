"""Cases, and their exports."""

from datetime import datetime
from typing import Annotated, Any

from django.http import FileResponse, HttpRequest
from ninja import Query, Router, Status
from pydantic import BaseModel, Field

from dashboard.access.standing import standings
from dashboard.api.paging import Page, Paging
from dashboard.api.shapes import In, Named, Out, Text, at
from dashboard.cases import own_case
from dashboard.exports.formats import DEFAULT_TABLE, FORMATS
from dashboard.exports.tables import TABLES
from dashboard.models import Case, Provider
from dashboard.views.common import find, signed_in
from dashboard.views.exports import export_download

router = Router(tags=["Cases"])
_FILE: dict[str, Any] = {"responses": {200: {"content": {one.media_type: {} for one in FORMATS.values()}}}}


class NewCase(In):
    name: Text


class CaseBrief(Named):
    owner: str = at("owner.username")
    created_at: datetime


class CaseDetail(CaseBrief):
    role: str = Field(description="Yours: viewer, analyst or owner.")
    sources: list[Named] = Field(description="Its forums.")
    provider_count: int


class ExportChoice(BaseModel):
    format: Annotated[Text, Field(json_schema_extra={"enum": [*FORMATS]})] = "json"
    table: Text = Field(DEFAULT_TABLE, description="For csv.", json_schema_extra={"enum": [*TABLES]})


@router.get("cases/", response=Page[CaseBrief])
def list_cases(request: HttpRequest, paging: Query[Paging]) -> dict[str, Any]:
    """The cases of which you are a member."""
    return paging.page(request, CaseBrief, Case.objects.visible_to(request.user), "owner")


@router.post("cases/", response={200: CaseBrief, 201: CaseBrief})
def create_case(request: HttpRequest, body: NewCase) -> Status[Out]:
    """If you already own a case of this name, that one is returned, with status 200."""
    earlier = set(Case.objects.filter(owner=signed_in(request)).values_list("pk", flat=True))
    case = own_case(signed_in(request), body.name)
    return Status(200 if case.pk in earlier else 201, CaseBrief.of(find(request, Case, case.pk)))


@router.get("cases/{int:pk}/", response=CaseDetail)
def get_case(request: HttpRequest, pk: int) -> CaseDetail:
    case = find(request, Case, pk, "owner")
    role, sources = standings(request)[pk].label.lower(), list(case.sources.order_by("pk"))
    return CaseDetail.of(case, role=role, sources=sources, provider_count=case.providers.count())


@router.get("cases/{int:pk}/export/", tags=["Exports"], openapi_extra=_FILE)
def export_case(request: HttpRequest, pk: int, choice: Query[ExportChoice]) -> FileResponse:
    """Every provider with its evidence, as a file. A dossier is for one provider only."""
    return export_download(find(request, Case, pk), signed_in(request), None, choice.format, choice.table)


@router.get("providers/{int:pk}/export/", tags=["Exports"], openapi_extra=_FILE)
def export_provider(request: HttpRequest, pk: int, choice: Query[ExportChoice]) -> FileResponse:
    provider = find(request, Provider, pk, "case")
    return export_download(provider.case, signed_in(request), provider, choice.format, choice.table)
