"""The readers of tables."""

import re

from dashboard.readers.files import File
from dashboard.readers.records import Contents
from dashboard.readers.tables.delimited import read_records
from dashboard.readers.tables.dialects import find_dialect
from dashboard.readers.tables.parquet import read_parquet
from dashboard.readers.tables.table import Table
from dashboard.readers.tables.workbooks import read_workbook
from extraction.errors import InputError

__all__ = ["read_delimited", "read_parquet", "read_workbook"]

_DESCRIPTIONS = {",": "CSV", "\t": "TSV", ";": "CSV with semicolons"}

# As DiscordChatExporter and WhatsApp write them. The comma after a date would make a table of one.
_CHAT_LOG = re.compile(
    r"=+\s+Guild: |\W{0,2}\d{1,4}[./-]\d\d?[./-]\d{2,4}, \d\d?:\d\d(?::\d\d)?(?:\s?[AP]M)?(?:\]| -) ", re.IGNORECASE
)


def read_delimited(file: File) -> Contents | None:
    if not file.options.format and _CHAT_LOG.match(file.opening):
        raise InputError(
            "This is a chat as plain text, which is not read: anyone can type a line that looks like another's "
            "message. Export it as JSON, HTML or CSV, or make a table of it."
        )
    if not (dialect := find_dialect(file.opening)):
        return None
    table = Table(read_records(file.path, file.encoding, dialect), file.options.columns)
    # Prose has commas too.
    if not table.has_header and not table.layout.holds_posts:
        return None
    description = _DESCRIPTIONS.get(dialect.separator, f"CSV separated by {dialect.separator!r}")
    return table.contents(description + " that a spreadsheet saved again" * bool(dialect.resaved_with), file.encoding)
