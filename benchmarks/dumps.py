"""Reads a generated phpBB dump, and has sqlglot read the start of the same: python -m benchmarks.dumps [MEGABYTES]

The dump is laid out as mysqldump writes it: attachments, then posts, a search index, topics and users.
"""

import argparse
import multiprocessing
import random
import resource
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from itertools import count
from pathlib import Path
from typing import BinaryIO

from dashboard.readers.databases.reader import read_dump
from dashboard.readers.files import File
from dashboard.readers.records import Row

MEGABYTE = 10**6
PEER_BYTES = 5 * MEGABYTE
POSTS = (
    "post_id topic_id forum_id poster_id icon_id poster_ip post_time post_reported enable_bbcode enable_smilies "
    "enable_magic_url enable_sig post_username post_subject post_text post_checksum post_attachment bbcode_bitfield "
    "bbcode_uid post_postcount post_edit_time post_edit_reason post_edit_user post_edit_count post_edit_locked"
)
WORDS = (
    "абузоустойчивый хостинг сервер оплата месяц пишите отзыв домен спасибо недорого offshore server price the for "
    r"uptime support it\'s \"fast\" 100Mbit (NL), ok; \n [b:1a2b]VPS[/b:1a2b] &amp;"
).split()


def write_table(file: BinaryIO, name: str, columns: str, rows: Iterator[bytes], size: float, statement: float) -> int:
    """Returns the number of rows that it took to fill `size` bytes."""
    definitions = ",\n".join(f"  `{column}` text NOT NULL" for column in columns.split())
    file.write(f"CREATE TABLE `phpbb_{name}` (\n{definitions}\n) ENGINE=InnoDB;\n".encode())
    written, line = 0, 0
    for number, row in enumerate(rows, 1):
        file.write((b"," if line else f"INSERT INTO `phpbb_{name}` VALUES ".encode()) + row)
        written, line = written + len(row), line + len(row)
        if line > statement or written > size:
            file.write(b";\n")
            line = 0
        if written > size:
            return number
    raise ValueError("The rows ran out.")


def generate(path: Path, size: int, statement: float) -> int:
    """Returns the number of posts."""
    chance = random.Random(0)
    texts = [" ".join(chance.choices(WORDS, k=int(chance.expovariate(1 / 60)) + 3)) for _ in range(2000)]
    blob = chance.randbytes(50_000).replace(b"\\", b"\\\\").replace(b"'", b"\\'").replace(b"\n", b"\\n")
    topics, users = max(size // 15_000, 1), max(size // 10_000, 1)
    posts = (
        f"({n},{chance.randrange(topics) + 1},2,{chance.randrange(users) + 2},0,'192.0.2.1',{1500000000 + n},0,1,1,1,1,"
        f"'','Re: VPS','{chance.choice(texts)} {n}','{n:032x}',0,'QQ==','1a2b',1,0,'',0,0,0)".encode()
        for n in count(1)
    )
    tables = {
        "attachments": ("id data", (b"(%d,_binary '%s')" % (n, blob) for n in count(1)), 0.1),
        "posts": (POSTS, posts, 0.7),
        "search_wordmatch": ("post_id word_id title_match", (b"(%d,%d,0)" % (n, n % 999) for n in count(1)), 0.14),
        "topics": (
            "topic_id topic_title topic_first_post_id notes",
            (f"({n},'Хостинг {n}',{n},'{n:0200}')".encode() for n in count(1)),
            0.02,
        ),
        "users": (
            "user_id username user_password user_sig",
            (f"({n},'member{n}','{n:0300}','{'Пишите в личку' * (n % 2)}')".encode() for n in count(2)),
            0.04,
        ),
    }
    with path.open("wb") as file:
        file.write(b"-- MySQL dump 10.13\n")
        rows = {name: write_table(file, name, *table[:2], size * table[2], statement) for name, table in tables.items()}
    return rows["posts"]


def ours(path: Path) -> tuple[int, str]:
    started = time.process_time()
    contents = read_dump(File(path, path.name))
    assert contents
    next(contents.rows)
    first = time.process_time() - started
    posts = 1 + sum(isinstance(row, Row) and row.author.startswith("member") for row in contents.rows)
    return path.stat().st_size, f"{posts:,} posts joined, the first after {first:.1f} s"


def peer(path: Path, parse: bool) -> tuple[int, str]:
    """Statements of posts only. It is spared the blobs, the values' conversion and the joins."""
    import sqlglot

    done = 0
    with path.open("rb") as file:
        for line in file:
            if line.startswith(b"INSERT INTO `phpbb_posts`"):
                (sqlglot.parse if parse else sqlglot.tokenize)(line.decode(), "mysql")
                if (done := done + len(line)) > PEER_BYTES:
                    break
    return done, f"the first {done / MEGABYTE:.0f} MB of posts"


def measure(work: Callable[..., tuple[int, str]], *arguments: object) -> str:
    started = time.process_time()
    size, note = work(*arguments)
    speed = size / MEGABYTE / (time.process_time() - started)
    return f"{speed:.1f} | {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} | {note}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("megabytes", type=int, nargs="?", default=200)
    parser.add_argument("--one-line", action="store_true", help="write each table as one statement, and run no peer")
    parser.add_argument("--keep", type=Path, metavar="FILE", help="write the dump here, to import it afterwards")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        path = options.keep or Path(folder, "forum.sql")
        posts = generate(path, options.megabytes * MEGABYTE, float("inf") if options.one_line else MEGABYTE)
        print(f"{path.stat().st_size / MEGABYTE:.0f} MB, {posts:,} posts\n")
        print("| Reader | MB per CPU second | Peak memory, MB | Work |\n|---|---|---|---|")
        runs: dict[str, tuple[Callable[..., tuple[int, str]], tuple[object, ...]]] = {"Hostscope": (ours, (path,))}
        if not options.one_line:
            runs |= {"sqlglot, tokens only": (peer, (path, False)), "sqlglot, parsed": (peer, (path, True))}
        for name, (work, arguments) in runs.items():
            with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
                print(f"| {name} | {process.submit(measure, work, *arguments).result()} |", flush=True)


if __name__ == "__main__":
    main()
