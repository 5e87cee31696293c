"""The API's routes. They pass the sign-in middleware, as each one checks a token instead."""

from collections.abc import Callable
from functools import wraps
from typing import Any, cast

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, HttpResponseNotAllowed
from django.urls import URLPattern, include, path, re_path
from django.views.decorators.csrf import csrf_exempt
from django.views.generic import RedirectView

from dashboard.access.standing import reads_only
from dashboard.api import reference
from dashboard.api.errors import problem
from dashboard.api.root import api

_View = Callable[..., HttpResponse]


def _without_signing_in(view: _View) -> _View:
    @wraps(view)
    def answer(request: HttpRequest, **arguments: Any) -> HttpResponse:
        response = view(request, **arguments)
        if not isinstance(response, HttpResponseNotAllowed):
            return response
        refusal = problem(405, f"This path takes {response['Allow']}.")
        refusal["Allow"] = response["Allow"]
        return refusal

    return csrf_exempt(login_not_required(answer))


def _unknown(request: HttpRequest) -> HttpResponse:
    return problem(404, "There is no such path. Paths end in a slash, and /api/docs lists them.")


_routes = [
    path("", RedirectView.as_view(pattern_name="api:api-docs"), name="api-root"),
    path("docs", reference.docs, name="api-docs"),
    path("openapi.json", reference.openapi, name="api-openapi"),
    *(route for route in cast(list[URLPattern], api.urls[0]) if route.name != "api-root"),
    re_path("", _unknown, name="api-unknown"),
]
for _route in _routes:
    _route.callback = _without_signing_in(_route.callback)
    if _route.name == "api-selectors":
        reads_only(_route.callback)

urlpatterns = [path("api/", include((_routes, "api")))]
