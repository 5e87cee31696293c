"""Lays what people have said over what the taggers found."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from extraction.spans import IDENTIFIER_LABELS, Span, by_start
from extraction.values.normalise import normalise
from extraction.values.typed import read_typed

PERSON = "person"
# The tagger of a case's own terms, whose values the words alone do not give.
LEXICON_TAGGER = "lexicon"
# For content the stances are those of `values.stance`, or this.
NO_RULE = "none"
# For the other labels: whether the words claim anything for their author.
CLAIMED, DISOWNED = "claimed", "disowned"
# What an identifier is does not depend on the spans round it.
_LASTING = ("kind", "valid")


class Mark(NamedTuple):
    """What these words are. Without a label they are nothing. A value or stance left empty is worked out."""

    start: int
    end: int
    label: str = ""
    value: str = ""
    stance: str = ""
    tagger: str = PERSON
    confidence: float = 1.0


def latest(marks: Sequence[Mark]) -> list[Mark]:
    """A mark ends every earlier one that it touches. Those places stay cleared, so no tagger's span returns there."""
    standing: dict[tuple[int, int], Mark] = {}
    taken: set[int] = set()
    for mark in reversed(marks):
        place = range(mark.start, mark.end)
        standing.setdefault(mark[:2], mark if taken.isdisjoint(place) else Mark(mark.start, mark.end))
        taken.update(place)
    return list(standing.values())


def amend(text: str, spans: Sequence[Span], marks: Sequence[Mark]) -> list[Span]:
    """No labelled marks overlap. Values are worked out afresh, as a price takes its currency from a neighbour."""
    if not marks:
        return list(spans)
    covered = {position for mark in marks for position in range(mark.start, mark.end)}
    before = {(span.start, span.end, span.label): _bare(span) for span in spans}
    marked = [(_span_of(mark, before.get(mark[:3])), mark) for mark in marks if mark.label]
    kept = [span for span in before.values() if covered.isdisjoint(range(span.start, span.end))]
    amended = sorted([*kept, *(span for span, _ in marked)], key=by_start)
    normalise(text, amended)
    for span, mark in marked:
        if mark.value and mark.label == "price":
            span.details.pop("up_to", None)
            span.value = mark.value
        take_stance(span, mark.stance)
    return amended


def stance_of(details: dict[str, Any]) -> str | None:
    """The stance of the mark that would keep a span as it is. None when it has none to keep."""
    return DISOWNED if "disowned" in details else details.get("stance")


def take_stance(span: Span, stance: str) -> None:
    if stance == DISOWNED:
        span.details.setdefault("disowned", "referral" if span.label in IDENTIFIER_LABELS else "denied")
    elif stance:
        span.details.pop("disowned", None)
        if stance != CLAIMED:
            span.details["stance"] = None if stance == NO_RULE else stance


def _span_of(mark: Mark, confirmed: Span | None) -> Span:
    span = replace(confirmed or Span(*mark[:3]), tagger=mark.tagger, confidence=mark.confidence)
    if mark.value and (typed := read_typed(mark.label, mark.value)):
        span.value, span.details = typed
    return span


def _bare(span: Span) -> Span:
    if span.label in IDENTIFIER_LABELS:
        return replace(span, details={key: span.details[key] for key in _LASTING if key in span.details})
    typed = read_typed(span.label, span.value) if span.tagger == LEXICON_TAGGER and span.value else None
    value, details = typed or ("", {})
    return replace(span, value=value, details=details)
