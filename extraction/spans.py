"""The labelled stretch of text that every part passes on."""

from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

CONTACT_LABELS = ("icq", "jabber_mail", "other_contact")
IDENTIFIER_LABELS = (*CONTACT_LABELS, "url")
LABELS = (
    "service",
    "tech_spec",
    "service_detail",
    "content",
    "location",
    "price",
    "currency",
    "payment_period",
    "payment_method",
    "support",
    "channel",
    "nickname",
    *IDENTIFIER_LABELS,
)


@dataclass(slots=True)
class Span:
    """Offsets count code points, end exclusive. `details` holds what only some labels have, such as `country`."""

    start: int
    end: int
    label: str
    confidence: float = 1.0
    tagger: str = ""
    value: str = ""
    details: dict[str, Any] = field(default_factory=dict)

    def as_json(self) -> dict[str, Any]:
        return {
            "start": self.start,
            "end": self.end,
            "label": self.label,
            "value": self.value or None,
            "confidence": self.confidence,
            "tagger": self.tagger,
            **self.details,
        }


def by_start(span: Span) -> int:
    return span.start


def fill_gaps(kept: list[Span], candidates: Iterable[Span]) -> list[Span]:
    """Add to `kept` the candidates that overlap none of it. Each list is in order and free of overlaps."""
    if not kept:
        return list(candidates)
    ends = [span.end for span in kept]
    added = [
        span
        for span in candidates
        if (after := bisect_right(ends, span.start)) == len(kept) or span.end <= kept[after].start
    ]
    return sorted(kept + added, key=by_start) if added else kept
