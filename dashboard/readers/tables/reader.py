from dashboard.readers.files import File
from dashboard.readers.records import Contents
from dashboard.readers.tables import delimited


def read_parquet(file: File) -> Contents | None:
    return None


def read_workbook(file: File) -> Contents | None:
    return None


def read_delimited(file: File) -> Contents | None:
    rows = delimited.read_delimited(file.path, file.encoding)
    return Contents("CSV", rows, file.encoding) if rows else None
