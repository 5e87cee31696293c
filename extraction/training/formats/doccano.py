"""doccano's sequence-labelling exports, whose keys change from version to version."""

from extraction.errors import InputError
from extraction.spans import Span
from extraction.text.tokens import tokenize
from extraction.training.formats.entry import Entry, metadata_of, trimmed, written_span
from extraction.training.formats.records import Record
from extraction.training.formats.utf16 import from_utf16

_SPAN_KEYS = ("entities", "label", "labels", "annotations")


def is_doccano(record: Record) -> bool:
    return "spans" not in record.content and bool(_span_lists(record))


def read_record(record: Record) -> Entry:
    place, default_id, content = record
    text = content.get("text", content.get("data"))
    if not isinstance(text, str):
        raise InputError(f'{place} has no "text".')
    spans = [_span(place, written) for written in next(filter(None, _span_lists(record)), [])]
    converted = from_utf16(text, spans)
    # doccano counts UTF-16 units, but labels that a script made pass through it in code points.
    if converted != spans and _are_whole_words(text, spans) and not _are_whole_words(text, converted):
        converted = spans
    return Entry(place, text, converted, metadata_of(content, {"id": content.get("doc_id", default_id)}))


def _span_lists(record: Record) -> list[list[object]]:
    return [record.content[key] for key in _SPAN_KEYS if isinstance(record.content.get(key), list)]


def _span(place: str, written: object) -> Span:
    match written:
        case [start, end, label] | {"start_offset": start, "end_offset": end, "label": label}:
            # One old export gives a label's number and not its name.
            return written_span(place, start, end, str(label) if type(label) is int else label)
    raise InputError(f"{place}: each label needs a start, an end and a name, as in a sequence-labelling project.")


def _are_whole_words(text: str, spans: list[Span]) -> bool:
    try:
        spans = [trimmed("", text, span) for span in spans]
    except InputError:
        return False
    _, starts, ends = tokenize(text)
    return {span.start for span in spans} <= set(starts) and {span.end for span in spans} <= set(ends)
