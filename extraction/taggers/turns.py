"""How an ensemble joins what its members found."""

from collections.abc import Sequence
from typing import NamedTuple

from extraction.spans import Span, fill_gaps


class Turn(NamedTuple):
    """One member adds its spans of these labels (None is all) where earlier turns have left room."""

    member: str
    labels: list[str] | None


def combine(proposals: dict[str, list[list[Span]]], turns: Sequence[Turn]) -> list[list[Span]]:
    combined: list[list[Span]] = [[] for _ in next(iter(proposals.values()))]
    for member, labels in turns:
        combined = [
            fill_gaps(kept, spans if labels is None else [span for span in spans if span.label in labels])
            for kept, spans in zip(combined, proposals[member], strict=True)
        ]
    return combined
