"""Previews, imports and undoes a generated phpBB dump: python -m benchmarks.importing [MEGABYTES [SHARE_OF_POSTS]]

Its posts are chatter, as most of a forum's are. The rest of it is the forum's search index.
"""

import argparse
import random
import time
from itertools import count
from pathlib import Path

import django

from benchmarks.common import installation, run
from benchmarks.dumps import MEGABYTE, write_table
from dashboard.readers.containers import Given
from dashboard.readers.export import examine
from dashboard.readers.files import Options

WORDS = (
    "спасибо вчера смотрел новый фильм очень понравился когда будет продолжение согласен погода игра думаю нет".split()
)
POSTS = "post_id topic_id poster_id post_time post_username post_subject post_text bbcode_uid"


def generate(path: Path, size: int, share: float) -> int:
    chance, groups = random.Random(0), int(size * share) // 20_000 + 1
    texts = [" ".join(chance.choices(WORDS, k=int(chance.expovariate(1 / 60)) + 3)) for _ in range(2000)]
    posts = (
        f"({n},{n // 25},{chance.randrange(groups) + 2},{1500000000 + n},'','Тема','{chance.choice(texts)} {n}','')"
        for n in count(1)
    )
    users = (f"({n},'member{n:010}')".encode() for n in count(2))
    index = (b"(%d,'%0200d')" % (n, n) for n in count(1))
    with path.open("wb") as file:
        file.write(b"-- MySQL dump 10.13\n")
        written = write_table(file, "posts", POSTS, map(str.encode, posts), size * share, MEGABYTE)
        write_table(file, "search_wordlist", "word_id word_text", index, size * (1 - share), MEGABYTE)
        write_table(file, "users", "user_id username", users, 30 * groups, MEGABYTE)
    return written


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("megabytes", type=int, nargs="?", default=200)
    parser.add_argument("share", type=float, nargs="?", default=0.7)
    asked = parser.parse_args()
    with installation() as folder:
        django.setup()
        dump = folder / "forum.sql"
        print(f"{asked.megabytes:,} MB, {generate(dump, asked.megabytes * MEGABYTE, asked.share):,} posts")
        started = time.process_time()
        examine([Given(dump, dump.name)], Options(), glance=True)
        print(f"preview page: {time.process_time() - started:.1f} CPU s", flush=True)
        for command, file in (("ingest", dump), ("undo_import", dump.name)):
            done = run(command, file, "--case", "Dump")
            print(f"{command}: {done.seconds:.0f} s, {done.cpu_seconds:.0f} CPU s, {done.megabytes:.0f} MB at most")
            print(done.output, end="", flush=True)


if __name__ == "__main__":
    main()
