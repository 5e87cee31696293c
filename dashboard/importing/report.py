"""The account of an upload's files and rows."""

from django.db.models import Count

from dashboard.models import Upload
from dashboard.readers.members import FAILED, JOINED, READ, SKIPPED

_OUTCOMES = {READ: "read", JOINED: "joined to another", SKIPPED: "skipped", FAILED: "left out"}


def file_counts(upload: Upload) -> str:
    """Empty for an upload of one file."""
    counts = dict(upload.files.values_list("outcome").annotate(Count("pk")))
    parts = [f"{counts[outcome]:,} {words}" for outcome, words in _OUTCOMES.items() if outcome in counts]
    return f"{sum(counts.values()):,} files: {', '.join(parts)}" if sum(counts.values()) > 1 else ""
