"""The readers of tables."""

from dashboard.readers.files import File
from dashboard.readers.records import Contents
from dashboard.readers.tables.delimited import read_records
from dashboard.readers.tables.dialects import find_dialect
from dashboard.readers.tables.parquet import read_parquet
from dashboard.readers.tables.table import Table
from dashboard.readers.tables.workbooks import read_workbook

__all__ = ["read_delimited", "read_parquet", "read_workbook"]

_DESCRIPTIONS = {",": "CSV", "\t": "TSV", ";": "CSV with semicolons"}


def read_delimited(file: File) -> Contents | None:
    if not (dialect := find_dialect(file.opening)):
        return None
    table = Table(read_records(file.path, file.encoding, dialect), file.options.columns)
    # Prose has commas too.
    if not table.has_header and not table.layout.holds_posts:
        return None
    return table.contents(
        _DESCRIPTIONS.get(dialect.separator, f"CSV separated by {dialect.separator!r}"), file.encoding
    )
