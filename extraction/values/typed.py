"""A value as a person types it."""

import re
from typing import Any

from extraction.spans import IDENTIFIER_LABELS, Span
from extraction.values.money import read_amounts
from extraction.values.normalise import name_spans
from extraction.values.vocabulary import VOCABULARY_LABELS

_DURATION = re.compile(r"PT?\d+[HDWMY]")


def read_typed(label: str, typed: str) -> tuple[str, dict[str, Any]] | None:
    """The value in its canonical spelling, with its details. None when it cannot be one of this label."""
    if label == "price":
        amounts = read_amounts(typed, False)
        return (f"{amounts[0]:f}", {}) if amounts else None
    # A term stays as typed: the vocabulary's is what the person is overruling.
    if (label in VOCABULARY_LABELS and label != "currency") or (
        label == "payment_period" and _DURATION.fullmatch(typed)
    ):
        return typed, {}
    span = Span(0, len(typed), label)
    name_spans(typed, [span])
    if not span.value and label in (*IDENTIFIER_LABELS, "payment_period"):
        return None
    return span.value or typed, span.details
