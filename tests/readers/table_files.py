"""Reads a made-up file as an import would."""

import csv
import io
import json

from dashboard.readers.files import File, Options
from dashboard.readers.opening import open_file
from dashboard.readers.records import Row

HEADER = ["post_id", "thread_id", "thread_title", "author", "date", "text"]
ROWS = [
    [
        "101",
        "7",
        "Аренда серверов",
        "Ярослав",
        "2019-04-23 10:00:00",
        'Январская акция: серверы "под ключ",\nот 5$; пишите',
    ],
    ["102", "7", "Аренда серверов", "lis", "2019-04-24 11:30:00", "А какая у вас скорость порта и где стоят машины?"],
    [
        "103",
        "7",
        "Аренда серверов",
        "Ярослав",
        "2019-04-25 09:15:00",
        "It's a gigabit port, and the racks stand in Riga",
    ],
]


def opened(folder, content, **options):
    if not isinstance(content, str | bytes):
        content = json.dumps(content, ensure_ascii=False)
    path = folder / "export"
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    contents = open_file(File(path, "export", Options(**options)))[1]
    contents.rows = list(contents.rows)
    return contents


def posts(contents, *fields):
    return [[getattr(row, field) for field in fields or HEADER] for row in contents.rows if isinstance(row, Row)]


def table(rows=(HEADER, *ROWS), **dialect):
    written = io.StringIO()
    csv.writer(written, **dialect).writerows(rows)
    return written.getvalue()
