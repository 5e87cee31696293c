"""Files on their way in, and the questions that they raise."""

from typing import Annotated, Any

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from ninja import File, Form, Router, Status, UploadedFile
from ninja.errors import HttpError
from pydantic import BaseModel, Field, Json, WithJsonSchema

from dashboard.api.errors import problem
from dashboard.api.jobs import JobProgress, started
from dashboard.api.shapes import In, Named, Text
from dashboard.importing import drafts
from dashboard.importing.choices import checked_choices
from dashboard.importing.findings import findings_of
from dashboard.models import Case, Draft, Role
from dashboard.readers.formats import READERS
from dashboard.readers.opening import MAPPABLE
from dashboard.views.common import find, signed_in
from extraction.errors import InputError

router = Router(tags=["Uploads"])
_COLUMNS = f'The column for a field, as in {{"text": "body"}}, or "" for none. The fields: {", ".join(MAPPABLE)}.'


class _Options(BaseModel):
    source: Text = Field("", description="The forum's name.")
    format: Text = Field("", description=f"One of: {', '.join(READERS)}.")
    encoding: Text = Field("", description="Such as utf-8 or cp1251.")
    date_order: Text = Field("", description="dmy, mdy or ymd.")
    time_zone: Text = Field("", description="Of dates that name none, such as Europe/Moscow.")
    captured: Text = Field("", description="The day that “yesterday” counts from, such as 2020-01-31.")


class FormOptions(_Options):
    columns: Annotated[Json[dict[Text, Text]], WithJsonSchema({"type": "string"})] = Field(
        default_factory=dict, description=f"JSON. {_COLUMNS}"
    )


class Answers(_Options, In):
    columns: dict[Text, Text] = Field({}, description=_COLUMNS)


class Preview(Named):
    case_id: int
    choices: dict[str, Any]
    problem: str
    questions: dict[str, str] = Field(description="Why each of these options must be given.")
    description: list[str] = Field(description="The formats found.")
    encoding: list[str]
    columns: list[str] = Field(description="Those of the file.")
    mapping: dict[str, str] = Field(description="The column that was guessed for each field.")
    posts: list[dict[str, Any]] = Field(description="The first few, as they would be read.")


@router.post("cases/{int:pk}/uploads/", response={202: JobProgress})
def upload(
    request: HttpRequest, pk: int, files: File[list[UploadedFile]], options: Form[FormOptions]
) -> JobProgress | HttpResponse:
    """Starts the import of one or more files or archives. Options that are left out are read off the files.

    Where that would be a guess, the answer is 409 with the code `question`, and the files wait for a day as a draft.
    """
    case, choices = find(request, Case, pk), checked_choices(dict(options))
    if unknown := sorted(request.POST.keys() - FormOptions.model_fields.keys()):
        raise InputError(f"There is no option {unknown[0][:40]!r}. They are {', '.join(FormOptions.model_fields)}.")
    draft = drafts.draft_of_files(case, signed_in(request), files, choices)
    try:
        return _import(request, draft)
    except InputError:
        drafts.discard(draft)
        raise


@router.get("drafts/{int:pk}/", response=Preview)
def get_draft(request: HttpRequest, pk: int) -> Preview:
    """How the files would be read, and what must be answered first."""
    draft = _waiting(request, pk)
    return Preview.of(draft, **draft.findings or findings_of(drafts.examine_draft(draft)))


@router.post("drafts/{int:pk}/import/", response={202: JobProgress})
def import_draft(request: HttpRequest, pk: int, body: Answers) -> JobProgress | HttpResponse:
    """Answers its questions and starts its import. The options given earlier still hold."""
    draft = _waiting(request, pk)
    drafts.choose(draft, checked_choices(draft.choices | body.model_dump(exclude_unset=True)))
    return _import(request, draft)


@router.delete("drafts/{int:pk}/", response={204: None})
def discard_draft(request: HttpRequest, pk: int) -> Status[None]:
    drafts.discard(find(request, Draft, pk, "case"))
    return Status(204, None)


def _waiting(request: HttpRequest, pk: int) -> Draft:
    draft = find(request, Draft, pk, "case", needing=Role.ANALYST)
    if drafts.is_being_read(draft) or draft.received < draft.size:
        raise HttpError(409, f"{draft.name} is still being received or read.")
    return draft


def _import(request: HttpRequest, draft: Draft) -> JobProgress | HttpResponse:
    found = draft.findings or {}
    if questions := found["questions"]:
        url = request.build_absolute_uri(reverse("api:api-import-draft", args=[draft.pk]))
        return problem(409, " ".join(questions.values()), code="question", fields=questions, url=url)
    if found["problem"] and not found["partial"]:
        raise InputError(f"{draft.name}: {found['problem']}")
    return started(drafts.confirm(draft, signed_in(request)))
