"""The OpenAPI document, for programs and as a page. Neither holds anything of a case, so neither needs a token."""

from collections import defaultdict
from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from dashboard.api.errors import size_limits
from dashboard.api.guard import REQUESTS_A_MINUTE
from dashboard.api.paging import LARGEST_PAGE
from dashboard.api.root import document

Schema = dict[str, Any]


class Kind(NamedTuple):
    """A type in words: "list of", "Claim", "or null"."""

    before: str = ""
    shape: str = ""
    after: str = ""


class Row(NamedTuple):
    name: str
    kind: Kind
    required: bool
    description: str
    default: str


@require_safe
def openapi(request: HttpRequest) -> HttpResponse:
    return JsonResponse(document())


@require_safe
def docs(request: HttpRequest) -> HttpResponse:
    groups = defaultdict(list)
    for path, operations in document()["paths"].items():
        for method, operation in operations.items():
            groups[operation["tags"][0]].append(_route(method, path, operation))
    groups["Exports"] = groups.pop("Exports")  # last, as in an investigation
    answers = [kind for routes in groups.values() for route in routes for _, kind in route["answers"]]
    sent = [row.kind for routes in groups.values() for route in routes for row in route["body"]]
    context = {
        "groups": dict(groups),
        "shapes": dict(sorted(_shapes_behind(answers + sent).items())),
        "root": request.build_absolute_uri("/api/"),
        "limits": {"page": LARGEST_PAGE, "rate": REQUESTS_A_MINUTE, "size": size_limits()},
    }
    return render(request, "api.html", context)


def _shapes_behind(kinds: list[Kind]) -> dict[str, list[Row]]:
    shapes: dict[str, list[Row]] = {}
    while kinds:
        if (name := kinds.pop().shape) and name not in shapes:
            shapes[name] = _rows({"$ref": name})
            kinds += [row.kind for row in shapes[name]]
    return shapes


def _route(method: str, path: str, operation: Schema) -> dict[str, Any]:
    bodies: Schema = operation.get("requestBody", {}).get("content", {})
    media = next(iter(bodies), "")
    return {
        "id": operation["operationId"],
        "method": method.upper(),
        "path": path.replace("{pk}", "{id}"),
        "summary": operation["summary"].capitalize(),
        "description": operation.get("description", ""),
        "query": [
            _row(one["name"], one["schema"] | {"description": one.get("description", "")}, one["required"])
            for one in operation["parameters"]
            if one["in"] == "query"
        ],
        "media": media,
        "body": _rows(bodies[media]["schema"]) if media else [],
        "answers": [(status, _answer(answer.get("content", {}))) for status, answer in operation["responses"].items()],
    }


def _answer(content: Schema) -> Kind:
    schema = content.get("application/json", {}).get("schema")
    return _kind(schema) if schema else Kind("a file" if content else "nothing")


def _rows(schema: Schema) -> list[Row]:
    schema = _resolved(schema.get("anyOf", [schema])[0])
    return [_row(name, one, name in schema.get("required", [])) for name, one in schema.get("properties", {}).items()]


def _row(name: str, schema: Schema, required: bool) -> Row:
    default = schema.get("default")
    return Row(name, _kind(schema), required, schema.get("description", ""), str(default).lower() if default else "")


def _kind(schema: Schema) -> Kind:
    if choices := schema.get("anyOf"):
        return _kind(choices[0])._replace(after="or null")
    if values := _resolved(schema).get("enum"):
        return Kind(" | ".join(map(str, values)))
    if "$ref" in schema:
        return Kind(shape=schema["$ref"].rpartition("/")[2])
    for key, words in (("items", "list of"), ("additionalProperties", "object of")):
        if isinstance(schema.get(key), dict):
            inner = _kind(schema[key])
            return inner._replace(before=f"{words} {inner.before}")
    return Kind(str(schema.get("format", schema.get("type", "anything"))).replace("binary", "file"))


def _resolved(schema: Schema) -> Schema:
    shapes: dict[str, Schema] = document()["components"]["schemas"]
    return shapes[schema["$ref"].rpartition("/")[2]] if "$ref" in schema else schema
