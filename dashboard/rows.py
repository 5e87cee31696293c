"""Model instances by the thousand. Django's constructor and `select_related` cost several times what the query does."""

from collections.abc import Sequence
from functools import cache
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, models
from django.db.models.base import ModelState

from dashboard.bulk import among

_Row = TypeVar("_Row", bound=models.Model)


def new_row(model: type[_Row], **values: Any) -> _Row:
    """For `insert_rows`. Name a foreign key by its column, as in `case_id`. Default lists and dicts are shared."""
    return _instance(model, _defaults(model) | values)


def rows_of(found: "models.QuerySet[_Row]", *columns: str) -> list[_Row]:
    """As with `only`, any other field is fetched when it is first used."""
    names = ("id", *columns)
    rows = [_instance(found.model, dict(zip(names, values, strict=True))) for values in found.values_list(*names)]
    for row in rows:
        row._state.adding, row._state.db = False, DEFAULT_DB_ALIAS
    return rows


def attach(rows: Sequence[models.Model], name: str, *columns: str) -> None:
    """Loads what their foreign key `name` points to, each record once."""
    if rows:
        key: Any = rows[0]._meta.get_field(name)
        ids = [vars(row)[key.attname] for row in rows]
        wanted = key.related_model.objects.filter(pk__in=among(set(ids) - {None}))
        related = {one.id: one for one in rows_of(wanted, *columns)}
        for row, pk in zip(rows, ids, strict=True):
            if pk in related:
                key.set_cached_value(row, related[pk])


def _instance(model: type[_Row], values: dict[str, Any]) -> _Row:
    row = model.__new__(model)
    row.__dict__, row._state = values, ModelState()
    return row


@cache
def _defaults(model: type[models.Model]) -> dict[str, Any]:
    return {field.attname: field.get_default() for field in model._meta.concrete_fields}
