from dashboard.readers.files import File
from dashboard.readers.records import Contents


def read_sqlite(file: File) -> Contents | None:
    return None


def read_dump(file: File) -> Contents | None:
    return None
