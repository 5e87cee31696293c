"""The account of an upload's files and rows."""

from collections.abc import Iterator

from django.db.models import Count

from dashboard.models import Upload
from dashboard.readers.members import FAILED, JOINED, READ, SKIPPED
from dashboard.readers.records import Row

OUTCOMES = {READ: "read", JOINED: "joined to another", SKIPPED: "skipped", FAILED: "left out"}
_FIELDS = Row._fields[1:7]


def file_counts(upload: Upload) -> str:
    """Empty for an upload of one file."""
    counts = dict(upload.files.values_list("outcome").annotate(Count("pk")))
    parts = [f"{counts[outcome]:,} {words}" for outcome, words in OUTCOMES.items() if outcome in counts]
    return f"{sum(counts.values()):,} files: {', '.join(parts)}" if sum(counts.values()) > 1 else ""


def rejected_table(upload: Upload) -> Iterator[list[object]]:
    """Under the names that an import knows, so that the mended table can be uploaded as it is."""
    names = dict(upload.files.values_list("number", "name"))
    yield ["rejected_file", "rejected_line", "rejected_because", *_FIELDS, "as_in_the_file"]
    for row in upload.rejections.order_by("pk").iterator(200):
        cells = [*row.cells, ""] if row.cells else [*[""] * len(_FIELDS), row.excerpt]
        yield [names[row.member], row.line, row.reason, *cells]


def files_table(upload: Upload) -> Iterator[list[object]]:
    yield ["file", "bytes", "sha256", "outcome", "reason", "format", "encoding", "source", "rows"]
    for one in upload.files.order_by("number").iterator():
        read_as = [one.description, one.encoding, one.source, one.rows]
        yield [one.name, one.size, one.sha256, OUTCOMES[one.outcome], one.reason, *read_as]
