"""CPU time of reading made-up posts in each kind of table and JSON, and of their dates: python -m benchmarks.tables"""

import csv
import json
import os
import random
import tempfile
from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from pathlib import Path

import openpyxl
import pyarrow as pa
from pyarrow import parquet

from dashboard.readers.columns import FIELDS
from dashboard.readers.dates import DAY_FIRST, read_date
from dashboard.readers.files import File
from dashboard.readers.opening import open_file
from dashboard.readers.records import Row

POSTS, PER_THREAD = 100_000, 20
_WORDS = 'аренда серверов, "жалобы" порт Рига servers for rent, any content 30$ в месяц\n'.split(" ")
_MOMENTS = [datetime(2015, 1, 1) + timedelta(minutes=37 * number) for number in range(POSTS)]


def _rows() -> Iterator[list[str]]:
    chance = random.Random(0)
    for number, moment in enumerate(_MOMENTS):
        thread, text = number // PER_THREAD, " ".join(chance.choices(_WORDS, k=60))
        yield [str(number + 10), str(thread), f"Серверы {thread}", f"lis{chance.randrange(5000)}", str(moment), text]


def _write(folder: Path) -> None:
    rows = list(_rows())
    posts = [dict(zip(FIELDS, row, strict=True)) for row in rows]
    with (folder / "csv").open("w", encoding="cp1251", newline="") as file:
        csv.writer(file).writerows([FIELDS, *rows])
    threads = [{"id": at // PER_THREAD, "posts": posts[at : at + PER_THREAD]} for at in range(0, POSTS, PER_THREAD)]
    files: dict[str, Sequence[object]] = {
        "json array": [posts],
        "json threads": [{"threads": threads}],
        "json lines": posts,
    }
    for name, values in files.items():
        (folder / name).write_text("\n".join(json.dumps(value, ensure_ascii=False) for value in values), "utf-8")
    parquet.write_table(pa.Table.from_pylist(posts), folder / "parquet")
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet()
    for row in [list(FIELDS), *rows]:
        sheet.append(row)
    book.save(folder / "xlsx")


def _cpu() -> float:
    return sum(os.times()[:4])  # with the process that unpacks a workbook


def main() -> None:
    print(f"| {POSTS:,} of | read | CPU seconds |\n|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        _write(Path(folder))
        for path in sorted(Path(folder).iterdir()):
            started = _cpu()
            count = sum(isinstance(row, Row) for row in open_file(File(path, path.name))[1].rows)
            print(f"| posts in {path.name} | {count:,} | {_cpu() - started:.2f} |")
    for spelling in ("%Y-%m-%d %H:%M:%S", "%d.%m.%Y, %H:%M", "%a %b %d, %Y %I:%M %p"):
        dates = [moment.strftime(spelling) for moment in _MOMENTS]
        started = _cpu()
        count = sum(read_date(date, DAY_FIRST) is not None for date in dates)
        print(f"| dates such as {dates[0]} | {count:,} | {_cpu() - started:.2f} |")


if __name__ == "__main__":
    main()
