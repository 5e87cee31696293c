from dashboard.readers.files import File
from dashboard.readers.records import Contents


def read_telegram_json(file: File) -> Contents | None:
    return None


def read_telegram_html(file: File) -> Contents | None:
    return None
