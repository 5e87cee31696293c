"""Label Studio's JSON and JSON-MIN exports."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

from extraction.errors import InputError
from extraction.spans import Span
from extraction.training.formats.entry import Entry, metadata_of, written_span
from extraction.training.formats.records import Record
from extraction.training.formats.utf16 import from_utf16

_NOT_TEXT = ("id", "lang", "seller", "annotator", "annotation_id", "created_at", "updated_at", "lead_time")
_MOST_FIELDS_TRIED = 10
# The words saved with a span have a backslash and an n for each line break, and may have lost spaces.
_SPACING = re.compile(r"\s|\\n")


class _Region(NamedTuple):
    span: Span
    words: str | None


class _Task(NamedTuple):
    record: Record
    data: dict[str, Any]
    regions: list[_Region]
    shown_as: object = None


def is_label_studio(record: Record) -> bool:
    content = record.content
    if _minimal_values(content):
        return True
    return "spans" not in content and (isinstance(content.get("data"), dict) or "annotation_id" in content)


def is_foreign(record: Record) -> bool:
    """A record of another format, which would otherwise be dropped as a task that nobody annotated."""
    content = record.content
    has_spans = any(isinstance(content.get(key), list) and content[key] for key in ("spans", "label", "entities"))
    return has_spans and "annotation_id" not in content and not is_label_studio(record)


def read_tasks(records: list[Record]) -> Iterator[Entry]:
    """An export does not name the field that was labelled. The spans' words show it, also for tasks without spans."""
    tasks = list(_annotated_tasks(records))
    located = [_locate(task) if task.regions else None for task in tasks]
    usual = [name for name, _ in Counter(found[0] for found in located if found).most_common(1)]
    for task, found in zip(tasks, located, strict=True):
        name, spans = found or (_text_fields(task, *usual)[0], [])
        place, default_id, content = task.record
        yield Entry(
            place, task.data[name], spans, metadata_of({"id": content.get("id", default_id)}, task.data, content)
        )


def _annotated_tasks(records: list[Record]) -> Iterator[_Task]:
    rows_of_task: dict[object, list[Record]] = {}
    for number, record in enumerate(records):
        content = record.content
        if isinstance(content.get("data"), dict):
            yield from _full_task(record)
        elif content.get("annotation_id") or _minimal_values(content):
            # JSON-MIN repeats a task for each annotation.
            rows_of_task.setdefault(str(content["id"]) if "id" in content else number, []).append(record)
    for rows in rows_of_task.values():
        record = max(rows, key=lambda row: _precedence(row.content))
        yield _Task(record, record.content, _regions(record.place, _minimal_values(record.content)))


def _full_task(record: Record) -> Iterator[_Task]:
    place, _, content = record
    annotations = _objects(place, content, "annotations" if "annotations" in content else "completions")
    if finished := [one for one in annotations if not one.get("was_cancelled") and not one.get("skipped")]:
        results = _objects(place, max(reversed(finished), key=_precedence), "result")
        labelling = [result for result in results if _is_region(result.get("value"))]
        regions = _regions(place, [result["value"] for result in labelling])
        yield _Task(record, content["data"], regions, labelling[0].get("to_name") if labelling else None)


def _precedence(annotation: dict[str, Any]) -> tuple[bool, str]:
    return bool(annotation.get("ground_truth")), str(annotation.get("updated_at") or annotation.get("created_at") or "")


def _objects(place: str, holder: dict[str, Any], key: str) -> list[dict[str, Any]]:
    objects = holder.get(key) or []
    if not isinstance(objects, list) or not all(isinstance(one, dict) for one in objects):
        raise InputError(f'{place}: "{key}" is not a list of objects.')
    return objects


def _is_region(value: object) -> bool:
    return isinstance(value, dict) and "start" in value and any(key.endswith("labels") for key in value)


def _minimal_values(content: dict[str, Any]) -> list[dict[str, Any]]:
    return [value for values in content.values() if isinstance(values, list) for value in values if _is_region(value)]


def _regions(place: str, values: list[dict[str, Any]]) -> list[_Region]:
    regions = []
    for value in values:
        if not isinstance(value.get("labels"), list) or "startOffset" in value:
            raise InputError(f"{place}: only Labels on a Text can be read, not those on HyperText or Paragraphs.")
        words = _SPACING.sub("", value["text"]) if isinstance(value.get("text"), str) else None
        regions += [
            _Region(written_span(place, value["start"], value.get("end"), one), words) for one in value["labels"]
        ]
    return regions


def _text_fields(task: _Task, *likeliest: object) -> list[str]:
    names = [name for name, value in task.data.items() if isinstance(value, str) and name not in _NOT_TEXT]
    if not names:
        raise InputError(f"{task.record.place} has no text.")
    names.sort(key=lambda name: (name not in likeliest, name != "text", -len(task.data[name])))
    return names[:_MOST_FIELDS_TRIED]


def _locate(task: _Task) -> tuple[str, list[Span]]:
    misses = []
    for name in _text_fields(task, task.shown_as):
        spans = _verified(task.data[name], task.regions)
        if all(spans):
            return name, list(filter(None, spans))
        misses.append(task.regions[spans.index(None)])
    span, words = misses[0]
    raise InputError(f"{task.record.place}: the text does not have {words!r:.60} at the span {span.start}-{span.end}.")


def _verified(text: str, regions: list[_Region]) -> list[Span | None]:
    """Current versions count code points and old ones UTF-16 units. A task that outlived an upgrade has both."""
    written = [region.span for region in regions]
    readings = [
        [span if _has_words(text, span, region.words) else None for span, region in zip(spans, regions, strict=True)]
        for spans in (written, from_utf16(text, written))
    ]
    readings.sort(key=lambda spans: spans.count(None))
    return [likelier or other for likelier, other in zip(*readings, strict=True)]


def _has_words(text: str, span: Span, words: str | None) -> bool:
    return words is None or (span.end <= len(text) and _SPACING.sub("", text[span.start : span.end]) == words)
