"""Time and memory of `backup`, `restore` and `verify`: python -m benchmarks.backups [POSTS]

The case is the stored demo with its posts copied, each with its index entry and every tenth with its spans.
"""

import os
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

from benchmarks.common import ROOT, installation, run


def _copy(database: sqlite3.Connection, table: str, times: int, **changed: str) -> None:
    columns = [row[1] for row in database.execute(f"PRAGMA table_info({table})")]
    cells = ", ".join(changed.get(column, f'"{column}"') for column in columns)
    copies = f"WITH RECURSIVE copies(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copies WHERE n < {times})"
    database.execute(f"{copies} INSERT INTO {table} SELECT {cells} FROM copies, {table}")


def _grow(file: Path, posts: int) -> tuple[int, int]:
    with closing(sqlite3.connect(file)) as database, database:
        [(step,)] = database.execute("SELECT max(id) FROM dashboard_post")
        times, shift = posts // step, f" + n * {step}"
        _copy(database, "dashboard_post", times, id=f"id{shift}", identity="substr(identity, 9) || printf('%08d', n)")
        _copy(database, "dashboard_postentry", times, id=f"id{shift}", post_id=f"post_id{shift}")
        _copy(database, "dashboard_span", times // 10, id="NULL", post_id=f"post_id{shift}")
        [counts] = database.execute("SELECT (SELECT count(*) FROM dashboard_post), count(*) FROM dashboard_span")
        return counts[0], counts[1]


def main(posts: int) -> None:
    def timed(*command: str | Path) -> None:
        done = run(*command)
        print(f"{command[0]}: {done.seconds:.1f} s, {done.cpu_seconds:.1f} CPU s, {done.megabytes:.0f} MB", flush=True)

    with installation() as folder:
        run("restore", max((ROOT / "tests" / "stored").glob("*.zip")))
        print("{:,} posts, {:,} spans".format(*_grow(folder / "home" / "hostscope.sqlite3", posts)), flush=True)
        timed("backup", backup := folder / "backup.zip")
        os.environ["HOSTSCOPE_HOME"] = str(folder / "restored")
        timed("restore", backup)
        timed("verify")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 1_000_000)
