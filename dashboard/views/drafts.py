"""Receiving files, and their preview."""

import json
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from dashboard.highlight import highlight
from dashboard.importing import drafts
from dashboard.importing.choices import Choices, checked_choices
from dashboard.importing.findings import findings_of
from dashboard.jobs.tasks import dispatch
from dashboard.models import Case, Draft, Role
from dashboard.readers.formats import READERS
from dashboard.readers.opening import MAPPABLE
from dashboard.views.common import find, posted, signed_in, telling_problems, whole_number
from extraction.errors import InputError
from extraction.text.markup import clean

_PIECE_BYTES = 16 * 1024**2
_ENCODINGS = ("utf-8", "cp1251", "koi8-r", "cp866", "cp1252", "utf-16", "utf-16-le", "utf-16-be")
_ZONES = ("UTC", "Europe/Moscow", "Europe/Kyiv", "Europe/Berlin", "Europe/London", "America/New_York", "UTC+3")
# Marks a column that was picked, since picking none is not leaving it to the reader.
_PICKED = "="


@require_POST
def open_draft(request: HttpRequest, pk: int) -> HttpResponse:
    """Takes {"source": name, "files": [[name, size], ...]}, and says where to send their bytes."""
    case = find(request, Case, pk)
    try:
        asked = json.loads(request.read(_PIECE_BYTES))
        files = [(str(name), abs(int(size))) for name, size in asked["files"]]
        draft = drafts.open_draft(case, signed_in(request), files, checked_choices({"source": asked["source"].strip()}))
    except InputError as error:
        return JsonResponse({"problem": str(error)})
    except (ValueError, TypeError, KeyError, AttributeError, OverflowError, RecursionError):
        return JsonResponse({"problem": "The list of files cannot be read."}, status=400)
    urls = {"pieces": reverse("draft-piece", args=[draft.pk]), "preview": reverse("draft", args=[draft.pk])}
    return JsonResponse(urls | {"pieceBytes": _PIECE_BYTES})


@require_POST
def draft_piece(request: HttpRequest, pk: int) -> HttpResponse:
    draft = find(request, Draft, pk, "case")
    try:
        offset = whole_number(request.GET.get("piece")) * _PIECE_BYTES
        drafts.receive(draft, offset, request.read(_PIECE_BYTES))
        if draft.received == draft.size:
            drafts.choose(draft, draft.choices)
    except InputError as error:
        return JsonResponse({"problem": str(error)})
    except OSError as error:
        return JsonResponse({"problem": f"The upload cannot be saved: {error.strerror}."})
    return JsonResponse({})


def preview(request: HttpRequest, pk: int) -> HttpResponse:
    draft = find(request, Draft, pk, "case", needing=Role.ANALYST)
    if drafts.is_being_read(draft) or draft.received < draft.size:
        return redirect("uploads", draft.case_id)
    if request.method == "POST":
        with telling_problems(request):
            drafts.choose(draft, _posted_choices(request))
            if "import" in request.POST or "check" in request.POST:
                dispatch(drafts.confirm(draft, signed_in(request), "check" in request.POST).pk)
                return redirect("uploads", draft.case_id)
        return redirect("draft", draft.pk)
    found = draft.findings or findings_of(drafts.examine_draft(draft))
    if found["problem"] and not found["partial"]:
        messages.error(request, f"{draft.name}: {found['problem']}")
    context = {
        "case": draft.case,
        "tab": "uploads",
        "draft": draft,
        "chosen": draft.choices,
        "found": found,
        "posts": list(map(_shown, found["posts"])),
        "fields": _fields(draft.choices, found),
        "sources": draft.case.sources.order_by("name"),
        "formats": list(READERS),
        "encodings": list(dict.fromkeys([*_ENCODINGS, *found["encoding"]])),
        "zones": _ZONES,
    }
    return render(request, "preview.html", context)


def _posted_choices(request: HttpRequest) -> Choices:
    picked = {field: request.POST.get(f"column-{field}", "") for field in MAPPABLE}
    columns = {field: column.removeprefix(_PICKED) for field, column in picked.items() if column}
    return checked_choices({name: posted(request, name) for name in request.POST} | {"columns": columns})


def _fields(choices: Choices, found: dict[str, Any]) -> list[dict[str, Any]]:
    """A guess that is asked about stands picked, so that going on confirms it."""
    picked = choices.get("columns", {})
    if "columns" in found["questions"]:
        picked = {field: found["mapping"].get(field, "") for field in MAPPABLE}
    return [
        {
            "name": field,
            "caption": field.replace("_", " ").capitalize(),
            "found": "" if field in picked else found["mapping"].get(field) or "none",
            "picked": picked.get(field),
        }
        for field in MAPPABLE
    ]


def _shown(post: dict[str, Any]) -> dict[str, Any]:
    readable = clean(post["raw"])
    body = highlight(readable.text, [], (), readable.regions, readable.links)
    return post | {"body": body, "translation": clean(post["translation"]).text}


@require_POST
def discard_draft(request: HttpRequest, pk: int) -> HttpResponse:
    draft = find(request, Draft, pk, "case")
    drafts.discard(draft)
    return redirect("uploads", draft.case_id)
