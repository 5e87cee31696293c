"""The audit log of a case, for its owners, and that of the installation, for administrators."""

import heapq
from collections.abc import Iterator
from itertools import islice
from operator import attrgetter
from typing import Any

from django.contrib import messages
from django.http import FileResponse, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render

from dashboard import audit, chain
from dashboard.access.standing import owners_only
from dashboard.models import Case
from dashboard.views.common import ROWS_A_PAGE, administrator_of, find, parameter, whole_number

_MOST_PAGES = 1000


@owners_only
def case_log(request: HttpRequest, pk: int) -> HttpResponseBase:
    case = find(request, Case, pk)
    user, action = parameter(request, "user"), parameter(request, "action")
    events = audit.events(case.pk, user, action)
    if action in ("", audit.SIGN_IN):
        events = heapq.merge(events, _sign_ins(case, user), key=attrgetter("at"), reverse=True)
    return _log(request, case.pk, events, {"case": case, "tab": "audit"})


def installation_log(request: HttpRequest) -> HttpResponseBase:
    administrator_of(request)
    events = audit.events(None, parameter(request, "user"), parameter(request, "action"))
    return _log(request, None, events, {"tab": "installation-log"})


def _sign_ins(case: Case, user: str) -> Iterator[audit.Event]:
    """Those of its members since they joined. They belong to the installation's chain, so they have no number here."""
    joined = dict(case.memberships.values_list("user__username", "since"))
    for event in audit.events(None, user, audit.SIGN_IN):
        if event.at < case.created_at:
            return
        if event.user in joined and event.at >= joined[event.user]:
            yield event._replace(number=0)


def _log(
    request: HttpRequest, case_id: int | None, events: Iterator[audit.Event], context: dict[str, Any]
) -> HttpResponseBase:
    log = audit.log_of(case_id)
    if log.exists() and "download" in request.GET:
        return FileResponse(log.open("rb"), as_attachment=True, content_type="application/jsonl")
    if log.exists() and request.method == "POST":
        return _check(request, case_id)
    number = min(max(whole_number(request.GET.get("page")), 1), _MOST_PAGES)
    shown = list(islice(events, (number - 1) * ROWS_A_PAGE, number * ROWS_A_PAGE + 1))
    context |= {
        "events": shown[:ROWS_A_PAGE],
        "latest": next(audit.events(case_id), None),
        "newer": number - 1,
        "older": number + 1 if len(shown) > ROWS_A_PAGE and number < _MOST_PAGES else 0,
    }
    return render(request, "audit.html", context)


def _check(request: HttpRequest, case_id: int | None) -> HttpResponse:
    if broken := chain.first_break(audit.log_of(case_id)):
        messages.error(request, f"The chain is broken at line {broken:,}: the log has been altered there.")
    else:
        messages.success(request, "The chain is whole: every entry follows from the one before it.")
    return redirect(request.path)
