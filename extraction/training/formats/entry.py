"""What every format is read into, and the checks that they share."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from extraction.decoding import storable
from extraction.errors import InputError
from extraction.spans import Span


class Entry(NamedTuple):
    """`place` begins an error message. `metadata` may hold an id, a lang and a seller, among anything else."""

    place: str
    text: str
    spans: list[Span]
    metadata: dict[str, Any]
    # As in `Example`.
    partial: bool = False
    cleared: Sequence[tuple[int, int]] = ()


def written_span(place: str, start: object, end: object, label: object) -> Span:
    # `isinstance` would take JSON's true for 1.
    if type(start) is not int or type(end) is not int or not isinstance(label, str) or not label.strip():
        raise InputError(f"{place}: each span needs a whole-number start and end, and a label.")
    return Span(start, end, storable(label.strip()))


def describe(place: str, span: Span, written: dict[str, Any]) -> Span:
    """With the value, the stance and the tagger that are written beside it."""
    said = {key: written[key] for key in ("value", "stance", "tagger") if written.get(key) is not None}
    # A price is often written as a number.
    if wrong := [
        key for key, one in said.items() if type(one) not in ((str, int, float) if key == "value" else (str,))
    ]:
        raise InputError(f'{place}: the "{wrong[0]}" of the span {span.start}-{span.end} is not text.')
    value, stance, tagger = (storable(str(said.get(key, ""))).strip() for key in ("value", "stance", "tagger"))
    return replace(span, value=value, tagger=tagger, details={"stance": stance.lower()} if stance else {})


def description(span: Span) -> dict[str, str]:
    """What `describe` reads."""
    said = {"value": span.value, "stance": span.details.get("stance"), "tagger": span.tagger}
    return {key: one for key, one in said.items() if one}


def is_partial(place: str, holder: dict[str, Any]) -> bool:
    if (partial := holder.get("partial")) not in (None, True, False):
        raise InputError(f'{place}: "partial" is neither true nor false.')
    return bool(partial)


def metadata_of(*holders: object) -> dict[str, Any]:
    """The holders' own keys and those under their "meta" or "metadata". The first to give a key wins."""
    outer = [holder for holder in holders if isinstance(holder, dict)]
    inner = [holder[key] for holder in outer for key in ("meta", "metadata") if isinstance(holder.get(key), dict)]
    return {key: value for holder in reversed(outer + inner) for key, value in holder.items() if value is not None}


def checked_spans(place: str, text: str, spans: Iterable[Span]) -> list[Span]:
    """In order, trimmed and without repeats."""
    kept: list[Span] = []
    for span in sorted((trimmed(place, text, span) for span in spans), key=lambda span: span.start):
        if not kept or kept[-1].end <= span.start:
            kept.append(span)
        elif span != kept[-1]:
            first, second = (f"{one.start}-{one.end} ({one.label!r:.40})" for one in (kept[-1], span))
            raise InputError(f"{place}: the spans {first} and {second} overlap. Keep one of them.")
    return kept


def trimmed(place: str, text: str, span: Span) -> Span:
    start, end = span.start, span.end
    if not 0 <= start < end <= len(text):
        raise InputError(f"{place}: the span {start}-{end} does not lie within the text's {len(text)} characters.")
    while start < end and text[start].isspace():
        start += 1
    while start < end and text[end - 1].isspace():
        end -= 1
    if start == end:
        raise InputError(f"{place}: the span {span.start}-{span.end} holds only whitespace.")
    return replace(span, start=start, end=end)
