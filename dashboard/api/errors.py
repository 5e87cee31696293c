"""Every refusal and failure, in one shape."""

import logging

from django.conf import settings
from django.core.exceptions import (
    BadRequest,
    PermissionDenied,
    RequestDataTooBig,
    SuspiciousOperation,
    TooManyFieldsSent,
    TooManyFilesSent,
)
from django.http import Http404, HttpRequest, JsonResponse
from django.http.multipartparser import MultiPartParserError
from ninja.errors import AuthenticationError, HttpError, Throttled, ValidationError
from pydantic import BaseModel, Field

from dashboard.correcting.corrections import ConflictError
from dashboard.correcting.history import who_and_when
from extraction.decoding import storable
from extraction.errors import InputError

logger = logging.getLogger(__name__)

_CODES = {
    400: "unreadable",
    401: "unauthenticated",
    403: "forbidden",
    404: "not_found",
    405: "wrong_method",
    409: "conflict",
    413: "too_large",
    422: "invalid",
    429: "too_many_requests",
    500: "failure",
}
_MOST_FIELDS = 20


class Problem(BaseModel):
    code: str = Field(description=f"One of: {', '.join(_CODES.values())}, question.")
    message: str
    fields: dict[str, str] = Field({}, description="What is wrong with each field, or the question about it.")
    url: str | None = Field(None, description="For a question, where to post the answer.")


def problem(status: int, message: str, **more: object) -> JsonResponse:
    body = Problem.model_validate({"code": _CODES[status], "message": storable(message)} | more)
    return JsonResponse(body.model_dump(), status=status, json_dumps_params={"ensure_ascii": False})


def explain(request: HttpRequest, error: Exception | type[Exception]) -> JsonResponse:
    match error:
        case AuthenticationError():
            answer = problem(401, "Send a valid token in the header “Authorization: Bearer TOKEN”.")
            answer["WWW-Authenticate"] = "Bearer"
            return answer
        case Throttled():
            answer = problem(429, f"Too many requests. Try again in {error.wait} seconds.")
            answer["Retry-After"] = str(error.wait)
            return answer
        case HttpError():
            return problem(error.status_code, error.message)
        case Http404():
            return problem(404, "There is no such record in your cases.")
        case PermissionDenied():
            return problem(403, str(error))
        case InputError():
            return problem(422, str(error))
        case ValidationError():
            fields = {_place(one["loc"]): storable(one["msg"]) for one in error.errors[:_MOST_FIELDS]}
            return problem(422, " ".join(f"{name}: {why}." for name, why in fields.items()), fields=fields)
        case ConflictError():
            cause = who_and_when(error.edit) if error.edit else "a new reading of the extractor"
            return problem(409, f"This post was changed by {cause}. Read it again.")
        case RequestDataTooBig() | TooManyFieldsSent() | TooManyFilesSent():
            return problem(413, size_limits())
        case BadRequest() | MultiPartParserError() | SuspiciousOperation():
            return problem(400, "The request cannot be read.")
    logger.exception("A request to the API failed")
    return problem(500, "Hostscope failed. The server's log says where.")


def size_limits() -> str:
    return (
        f"A request holds up to {settings.DATA_UPLOAD_MAX_MEMORY_SIZE / 2**20:g} MB apart from files, "
        f"{settings.DATA_UPLOAD_MAX_NUMBER_FIELDS:,} fields and {settings.DATA_UPLOAD_MAX_NUMBER_FILES:,} files. "
        "Pack more files into an archive."
    )


def _place(location: tuple[object, ...]) -> str:
    """Leaves out the part of the request and, for a body, the name that the route's function gives it."""
    steps = location[2:] if location[0] == "body" else location[1:]
    return storable(".".join(map(str, steps or location[:1])))[:100]
