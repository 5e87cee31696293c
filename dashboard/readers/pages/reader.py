from dashboard.readers.files import File
from dashboard.readers.records import Contents


def read_web_archive(file: File) -> Contents | None:
    return None


def read_page(file: File) -> Contents | None:
    return None
