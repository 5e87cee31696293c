"""The readers, in the order in which they are asked."""

from collections.abc import Callable

from dashboard.readers.databases.reader import read_dump, read_sqlite
from dashboard.readers.files import File
from dashboard.readers.pages.reader import read_page, read_web_archive
from dashboard.readers.records import Contents
from dashboard.readers.structured.reader import read_json, read_xml
from dashboard.readers.tables.reader import read_delimited, read_parquet, read_workbook
from dashboard.readers.telegram.reader import read_telegram_html, read_telegram_json

# Returns None, having read little, when the file is not of its format. Raises InputError when it is, but is of no use.
Reader = Callable[[File], Contents | None]

# Those that go by bytes come before those that need text, and the particular before the general.
READERS: dict[str, Reader] = {
    "sqlite": read_sqlite,
    "parquet": read_parquet,
    "workbook": read_workbook,
    "web-archive": read_web_archive,
    "telegram-json": read_telegram_json,
    "telegram-html": read_telegram_html,
    "xml": read_xml,
    "json": read_json,
    "page": read_page,
    "sql": read_dump,
    "csv": read_delimited,
}
