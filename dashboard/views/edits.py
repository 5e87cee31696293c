"""The list of a case's corrections."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from dashboard.correcting.corrections import undo
from dashboard.correcting.history import entries_for, newest_first
from dashboard.jobs.tasks import dispatch
from dashboard.models import Case, Edit
from dashboard.views.common import back_or, find, page_of, signed_in, telling_problems


def edit_list(request: HttpRequest, pk: int) -> HttpResponse:
    case = find(request, Case, pk)
    page = page_of(request, newest_first(case.edits.all()))
    context = {"case": case, "tab": "corrections", "page": page, "edits": entries_for(page)}
    return render(request, "corrections.html", context)


@require_POST
def undo_edit(request: HttpRequest, pk: int) -> HttpResponse:
    edit = find(request, Edit, pk, "case")
    with telling_problems(request):
        saved = undo(edit, signed_in(request))
        messages.success(request, saved.edit.summary)
        if saved.job:
            dispatch(saved.job.pk)
    return back_or(request, "corrections", edit.case_id)
