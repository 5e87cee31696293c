from dashboard.readers.files import File
from dashboard.readers.records import Contents
from dashboard.readers.structured import json_lines


def read_json(file: File) -> Contents | None:
    rows = json_lines.read_json_lines(file.path, file.encoding)
    return Contents("JSON lines", rows, file.encoding) if rows else None
