"""All the routes as one API, and its OpenAPI document."""

from functools import cache
from importlib import import_module
from typing import Any

from ninja import NinjaAPI, Router
from ninja.operation import Operation
from ninja.renderers import JSONRenderer

from dashboard.api.errors import Problem, explain
from dashboard.api.guard import Token

_PARTS = "cases uploads jobs search providers profiles accounts posts identifiers selectors links corrections"


class _Api(NinjaAPI):
    def set_default_exception_handlers(self) -> None:
        self.add_exception_handler(Exception, explain)

    def get_openapi_operation_id(self, operation: Operation) -> str:
        return operation.view_func.__name__

    def get_operation_url_name(self, operation: Operation, router: Router) -> str:
        """The audit log names a request by it, and so tells a script's from a page's."""
        return f"api-{operation.view_func.__name__.replace('_', '-')}"


class _Unescaped(JSONRenderer):
    json_dumps_params = {"ensure_ascii": False}


api = _Api(
    title="Hostscope API",
    version="1",
    description="A token may do what its user may, and is logged in the same way.",
    auth=Token(),
    renderer=_Unescaped(),
    urls_namespace="api",
    openapi_url=None,
)
for part in _PARTS.split():
    api.add_router("", import_module(f"dashboard.api.{part}").router)


@cache
def document() -> dict[str, Any]:
    schema = api.get_openapi_schema()
    schema["components"]["schemas"]["Problem"] = Problem.model_json_schema()
    content = {"application/json": {"schema": {"$ref": "#/components/schemas/Problem"}}}
    for operations in schema["paths"].values():
        for operation in operations.values():
            operation["responses"]["4XX"] = {"description": "Refused", "content": content}
    return dict(schema)
