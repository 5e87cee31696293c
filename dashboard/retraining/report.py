"""A retraining's scores and changed examples, ready for the page."""

from typing import Any

from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from dashboard.models import Retraining
from dashboard.wording import label_name
from extraction.training import gate

# The name of each test, and of its measure.
PARTS = {
    gate.REVIEWED: ("Held-out sellers", "MUC F2"),
    gate.CORPUS: ("Corpus", "MUC F2"),
    gate.USAGE: ("This case's words that the corpus labels in one way", "MUC F2"),
    gate.ROLES: ("Seller judge", "F1, weighted by seller score,"),
}


def report_of(retraining: Retraining) -> dict[str, Any]:
    tables = [
        {
            "name": name,
            "measure": measure,
            "compared": compared,
            "rows": [_row(row) for row in [compared["overall"], *compared["labels"]]],
        }
        for part, (name, measure) in PARTS.items()
        if (compared := retraining.comparisons.get(part))
    ]
    changes = [
        change | {"sides": [_highlighted(change["text"], marks) for marks in change.get("marks", ())]}
        for change in retraining.changes
    ]
    return {"tables": tables, "changes": changes}


def _row(row: gate.Row) -> dict[str, Any]:
    return {
        **row,
        "name": label_name(row["label"]) or "Overall",
        "change": _signed(row["after"] - row["before"]),
        "range": " to ".join(map(_signed, row["interval"] or ())),
        "spoilt": gate.is_spoilt(row),
    }


def _signed(change: float) -> str:
    return f"{change:+.3f}".replace("-", "−") if round(change, 3) else "0"


def _highlighted(text: str, marks: list[tuple[int, int, str, bool]]) -> SafeString:
    """Only the spans that differ are named and outlined."""
    html, position = [], 0
    for start, end, label, differs in marks:
        mark = '{}<mark class="{}" data-label="{}" data-name="{}">{}</mark>'
        words = text[position:start], "changed" if differs else "", label, label_name(label), text[start:end]
        html.append(format_html(mark, *words))
        position = end
    return mark_safe("".join([*html, format_html("{}", text[position:])]))
