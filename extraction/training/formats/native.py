"""Our own records: {id, text, spans}."""

import json

from extraction.errors import InputError
from extraction.spans import Span
from extraction.training.formats.entry import Entry, describe, description, is_partial, metadata_of, written_span
from extraction.training.formats.records import Record


def read_record(record: Record) -> Entry:
    place, default_id, content = record
    if not isinstance(content.get("text"), str):
        raise InputError(f'{place} has no "text".')
    if not isinstance(content.get("spans"), list):
        raise InputError(f'{place} has no list of "spans".')
    spans = [_span(place, written) for written in content["spans"]]
    cleared = _cleared(place, content.get("cleared"), len(content["text"]))
    metadata = metadata_of(content, {"id": default_id})
    return Entry(place, content["text"], spans, metadata, is_partial(place, content), cleared)


def write_record(entry: Entry) -> str:
    spans = [{"start": one.start, "end": one.end, "label": one.label, **description(one)} for one in entry.spans]
    partial = {"partial": True, "cleared": entry.cleared} if entry.partial else {}
    return json.dumps({**entry.metadata, "text": entry.text, "spans": spans, **partial}, ensure_ascii=False) + "\n"


def _span(place: str, written: object) -> Span:
    parts = written if isinstance(written, dict) else {}
    return describe(place, written_span(place, parts.get("start"), parts.get("end"), parts.get("label")), parts)


def _cleared(place: str, written: object, length: int) -> list[tuple[int, int]]:
    cleared = []
    for pair in written if isinstance(written, list) else [written] * (written is not None):
        match pair:
            case [start, end] if type(start) is type(end) is int and 0 <= start < end <= length:
                cleared.append((start, end))
            case _:
                raise InputError(f'{place}: "cleared" needs [start, end] pairs within the text, not {pair!r:.40}.')
    return cleared
