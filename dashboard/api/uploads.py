"""What became of an upload."""

from datetime import datetime
from typing import Any

from django.http import HttpRequest
from ninja import Query, Status
from pydantic import Field

from dashboard.api.drafts import router  # the methods of one path must share a router
from dashboard.api.jobs import JobProgress, started
from dashboard.api.paging import Page, Paging
from dashboard.api.shapes import Named, Out, at
from dashboard.importing.undoing import undo_import
from dashboard.models import Case, Upload
from dashboard.views.common import find, signed_in


class Report(Named):
    case_id: int
    job_id: int = at("job.pk")
    sha256: str = Field(description="Empty until its job has read it through.")
    size: int
    uploaded_by: str = at("uploaded_by.username")
    uploaded_at: datetime
    source_names: list[str]
    description: str
    encoding: str
    rows: int
    rows_read: int = Field(description="The sum of imported, edited, duplicates and rejected.")
    imported: int
    edited: int
    duplicates: int
    rejected: int
    undated: int
    anonymous: int
    textless: int


class UploadedMember(Out):
    number: int
    name: str
    size: int
    sha256: str
    outcome: str = Field(description="read, joined, skipped or failed.")
    reason: str
    description: str
    encoding: str
    rows: int


class RejectedRow(Out):
    member: int = Field(description="The number of its file.")
    line: int
    reason: str
    excerpt: str


@router.get("cases/{int:pk}/uploads/", response=Page[Report])
def list_uploads(request: HttpRequest, pk: int, paging: Query[Paging]) -> dict[str, Any]:
    return paging.page(request, Report, find(request, Case, pk).uploads.all(), "job", "uploaded_by")


@router.get("uploads/{int:pk}/", response=Report)
def get_upload(request: HttpRequest, pk: int) -> Report:
    """The account of its rows."""
    return Report.of(find(request, Upload, pk, "job", "uploaded_by"))


@router.get("uploads/{int:pk}/files/", response=Page[UploadedMember])
def list_files(request: HttpRequest, pk: int, paging: Query[Paging]) -> dict[str, Any]:
    """Each file of an upload, with those inside archives."""
    return paging.page(request, UploadedMember, find(request, Upload, pk).files.all())


@router.get("uploads/{int:pk}/rejected/", response=Page[RejectedRow])
def list_rejected_rows(request: HttpRequest, pk: int, paging: Query[Paging]) -> dict[str, Any]:
    return paging.page(request, RejectedRow, find(request, Upload, pk).rejections.all())


@router.post("uploads/{int:pk}/undo/", response={202: JobProgress, 204: None})
def undo_upload(request: HttpRequest, pk: int) -> Status[JobProgress | None]:
    """A job takes its posts out of the case. The status is 204 if none had been stored yet."""
    job = undo_import(find(request, Upload, pk, "case"), signed_in(request))
    return Status(202, started(job)) if job else Status(204, None)
