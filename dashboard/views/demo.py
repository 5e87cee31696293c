"""The fictional case."""

from pathlib import Path

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from dashboard.cases import own_case
from dashboard.importing.accepting import accept_upload
from dashboard.jobs.tasks import dispatch
from dashboard.readers.export import survey
from dashboard.views.common import signed_in

DEMO_EXPORTS = [Path(__file__).parent.parent / "demo" / name for name in ("stoyka.csv", "lantern.csv")]
DEMO_CASE = "Demo (fictional)"


@require_POST
def load_demo(request: HttpRequest) -> HttpResponse:
    case = own_case(signed_in(request), DEMO_CASE)
    for path in DEMO_EXPORTS:
        dispatch(accept_upload(case, signed_in(request), survey(path, path.name), path.name).pk)
    return redirect("providers", case.pk)
