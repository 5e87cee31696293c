"""Lists, a page at a time."""

from collections.abc import Sequence
from typing import Any, Generic, TypeVar

from django.db.models import Model, QuerySet
from django.http import HttpRequest
from pydantic import BaseModel, Field

from dashboard.api.shapes import Number, Out

_Item = TypeVar("_Item")
_Record = TypeVar("_Record", bound=Model)
LARGEST_PAGE = 200


class Page(Out, Generic[_Item]):
    items: list[_Item]
    next: str | None = Field(description="The URL of the next page. Null on the last.")

    @classmethod
    def model_parametrized_name(cls, params: tuple[Any, ...]) -> str:
        return f"{params[0].__name__}Page"


class Paging(BaseModel):
    limit: int = Field(50, ge=1, le=LARGEST_PAGE, description="Items on a page.")
    cursor: Number = Field(0, description="Where the page begins. Follow `next` instead of setting it.")

    def ids(self, request: HttpRequest, rows: QuerySet[Any]) -> tuple[list[int], str | None]:
        """In order of id, so that a late page costs what the first does and new rows shift nothing."""
        ids = list(rows.filter(pk__gt=self.cursor).order_by("pk").values_list("pk", flat=True)[: self.limit + 1])
        return ids[: self.limit], _url(request, ids[-2]) if len(ids) > self.limit else None

    def records(self, request: HttpRequest, rows: QuerySet[_Record], *related: str) -> tuple[list[_Record], str | None]:
        ids, following = self.ids(request, rows)
        # Without the filters, which would tempt SQLite into an index of the whole case.
        return list(rows.model._default_manager.filter(pk__in=ids).prefetch_related(*related).order_by("pk")), following

    def page(self, request: HttpRequest, shape: type[Out], rows: QuerySet[Any], *related: str) -> dict[str, Any]:
        records, following = self.records(request, rows, *related)
        return {"items": list(map(shape.of, records)), "next": following}

    def part(self, request: HttpRequest, ranked: Sequence[_Item]) -> tuple[list[_Item], str | None]:
        """Of a list that is in an order of its own."""
        end = self.cursor + self.limit
        return list(ranked[self.cursor : end]), _url(request, end) if end < len(ranked) else None


def _url(request: HttpRequest, cursor: int) -> str:
    query = request.GET.copy()
    query["cursor"] = str(cursor)
    return request.build_absolute_uri(f"?{query.urlencode()}")
