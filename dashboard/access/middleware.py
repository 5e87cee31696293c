"""What holds for every request, so that no view can forget it."""

import time
from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.contrib.auth import logout
from django.http import HttpRequest, HttpResponseBase
from django.utils.cache import add_never_cache_headers

from dashboard import audit
from dashboard.access.standing import standings
from dashboard.models import Role

_Handler = Callable[[HttpRequest], HttpResponseBase]
# A page asks for these by itself. They show no evidence, and are no sign that a person is there.
_POLLS = {"progress"}
# A write for every request would make each wait for SQLite's one writer.
_NOTE_ACTIVITY_SECONDS = 300
_LONGEST_QUERY = 2000


def end_old_sessions(answer: _Handler) -> _Handler:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        now = time.time()
        if request.user.is_authenticated:
            began, active = (request.session.setdefault(moment, now) for moment in ("began", "active"))
            if now - began > settings.SESSION_COOKIE_AGE or now - active > settings.SESSION_IDLE_AGE:
                logout(request)
        response = answer(request)
        if now - request.session.get("active", now) > _NOTE_ACTIVITY_SECONDS and _route(request) not in _POLLS:
            request.session["active"] = now
        add_never_cache_headers(response)  # evidence must not outlive the session in a browser's cache
        return response

    return middleware


def audit_requests(answer: _Handler) -> _Handler:
    """Logs each request in every case that it has reached, unless its view has said more exactly what it did."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        recorded: set[int | None] = set()
        earlier = audit.recorded_in.set(recorded)
        try:
            response = answer(request)
        finally:
            audit.recorded_in.reset(earlier)
        if (route := _route(request)) not in _POLLS:
            details: dict[str, Any] = {"page": route, "path": request.path, "status": response.status_code}
            if request.GET:
                details["query"] = "&".join(
                    f"{name}={value}" for name, values in request.GET.lists() for value in values
                )[:_LONGEST_QUERY]
            for case_id in standings(request).keys() - recorded:
                audit.write(case_id, request.user.get_username(), _action(request, response), details)
        return response

    return middleware


def roles_in_templates(request: HttpRequest) -> dict[str, bool]:
    role = min(standings(request).values(), default=0)
    return {"can_edit": role >= Role.ANALYST, "is_owner": role >= Role.OWNER}


def _route(request: HttpRequest) -> str:
    return (request.resolver_match and request.resolver_match.url_name) or ""


def _action(request: HttpRequest, response: HttpResponseBase) -> str:
    if response.status_code == 403:
        return audit.REFUSAL
    if response.get("Content-Disposition", "").startswith("attachment"):
        return audit.EXPORT
    if request.GET.get("q"):
        return audit.SEARCH
    return audit.VIEW if request.method in ("GET", "HEAD") else "change"
