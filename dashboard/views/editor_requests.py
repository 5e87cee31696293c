"""Reads what the editor sends, and refuses what it would not."""

import json
from typing import Any, TypeVar, cast

from django.http import HttpRequest

from dashboard.correcting.corrections import Change
from dashboard.correcting.intents import Intent, Old, check_link
from dashboard.correcting.palette import palette
from dashboard.correcting.snapping import snap
from dashboard.marks import Part, text_of
from dashboard.models import Post, Span
from dashboard.wording import LABEL_NAMES
from extraction.decoding import storable
from extraction.errors import InputError

_Value = TypeVar("_Value")
_KINDS: dict[type, str] = {int: "a whole number, not negative", str: "text", bool: "true or false"}
_LARGEST_NUMBER = 2**62
_LONGEST_LIST = 1000


class Fields:
    def __init__(self, values: Any, name: str = "The request") -> None:
        if not isinstance(values, dict):
            raise InputError(f"{name} must be a JSON object.")
        self.values = values

    def required(self, name: str, kind: type[_Value]) -> _Value:
        return _checked(name, self.values.get(name), kind)

    def optional(self, name: str, kind: type[_Value]) -> _Value | None:
        return None if self.values.get(name) is None else self.required(name, kind)

    def several(self, name: str, kind: type[_Value]) -> list[_Value]:
        values = self.values.get(name, [])
        if not isinstance(values, list) or len(values) > _LONGEST_LIST:
            raise InputError(f"“{name}” must be a list of at most {_LONGEST_LIST:,}.")
        return [_checked(name, value, kind) for value in values]


def _checked(name: str, value: Any, kind: type[_Value]) -> _Value:
    if type(value) is not kind or (isinstance(value, int) and not 0 <= value < _LARGEST_NUMBER):
        raise InputError(f"“{name}” must be {_KINDS[kind]}.")
    return cast(_Value, storable(value) if isinstance(value, str) else value)


def fields_of(request: HttpRequest) -> Fields:
    try:
        values = json.loads(request.body) if request.content_type == "application/json" else None
    except (ValueError, RecursionError):
        values = None
    return Fields(values)


def intent_of(post: Post, fields: Fields) -> Intent:
    part, label = fields.required("part", str), fields.required("label", str)
    if part not in Part.values or (part == Part.TITLE and not post.opens_thread):
        raise InputError("“part” must be body, link, or the title of a post that opens its thread.")
    _check_label(post, label)
    start, end, old = fields.required("start", int), fields.required("end", int), None
    if fields.values.get("old") is not None:
        given = Fields(fields.values["old"], "“old”")
        old = Old(given.required("start", int), given.required("end", int), given.required("label", str))
    if part != Part.LINK:
        # A span is left as it stands, even where an exact selection made it.
        exact = bool(fields.optional("exact", bool)) or (old is not None and old[:2] == (start, end))
        start, end = snap(text_of(post, part), start, end, exact)
        if old and not old.start < old.end <= len(text_of(post, part)):
            raise InputError("“old” must lie within the post.")
    value, stance = fields.optional("value", str), fields.optional("stance", str)
    intent = Intent(Change(post, part, start, end, label, value, stance), old)
    if part == Part.LINK:
        check_link(intent)
    return intent


def _check_label(post: Post, label: str) -> None:
    known = label in ("", *LABEL_NAMES) or any(choice.label == label for choice in palette(post.case_id, ()))
    if not known and not Span.objects.filter(post__case=post.case_id, label=label).exists():
        raise InputError(f"The case has no label {label[:60]!r}. Define it in the lexicon first.")
