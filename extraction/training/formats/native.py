"""Our own records: {id, text, spans}."""

from extraction.errors import InputError
from extraction.spans import Span
from extraction.training.formats.entry import Entry, metadata_of, written_span
from extraction.training.formats.records import Record


def read_record(record: Record) -> Entry:
    place, default_id, content = record
    if not isinstance(content.get("text"), str):
        raise InputError(f'{place} has no "text".')
    if not isinstance(content.get("spans"), list):
        raise InputError(f'{place} has no list of "spans".')
    spans = [_span(place, written) for written in content["spans"]]
    return Entry(place, content["text"], spans, metadata_of(content, {"id": default_id}))


def _span(place: str, written: object) -> Span:
    parts = written if isinstance(written, dict) else {}
    span = written_span(place, parts.get("start"), parts.get("end"), parts.get("label"))
    if parts.get("stance"):
        span.details["stance"] = parts["stance"]
    return span
