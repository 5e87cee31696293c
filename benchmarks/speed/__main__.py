"""Times each feature through the command line, the pages and the API, on the real forums and on generated ones.

    python -m benchmarks.speed [--posts 0 100000 1000000] [--database URL] [--home DIR] [PART...]

Each forum is ingested into an installation of its own, and the parts then run on that.
"""

import argparse
import multiprocessing
import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import pairwise
from pathlib import Path
from urllib.parse import urlsplit

from benchmarks.common import LANGUAGES, Run, reference, run
from benchmarks.speed.generating import generate
from benchmarks.speed.parts import CASE, PARTS, measure


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    add = parser.add_argument
    add("parts", nargs="*", metavar="PART", help=f"of {', '.join(PARTS)}; all by default. Name them before --posts.")
    add("--posts", nargs="+", type=int, default=[0, 100_000], metavar="N", help="0 stands for the real forums")
    add("--database", default="", metavar="URL", help="of PostgreSQL; a database NAME_N is made for each forum")
    add("--home", type=Path, metavar="DIR", help="keeps the installations, and reuses those that are there")
    asked = parser.parse_args()
    if unknown := set(asked.parts) - set(PARTS):
        parser.error(f"there is no part {min(unknown)}")
    ingests, failed = {}, []
    for posts in asked.posts:
        print(f"\n=== {f'{posts:,} generated posts' if posts else 'The real forums'}", end="")
        print(f" on {'PostgreSQL' if asked.database else 'SQLite'}", flush=True)
        with tempfile.TemporaryDirectory() as folder:
            scratch = Path(folder)
            home = (asked.home or scratch).resolve() / str(posts)
            with _database(asked.database, posts, keep=bool(asked.home)) as url:
                os.environ.update(HOSTSCOPE_HOME=str(home), DATABASE_URL=url, CELERY_BROKER_URL="")
                if not (home / "ingested").exists():
                    ingests[posts] = _ingest(posts, scratch)
                    (home / "ingested").touch()
                # The CRF reads only the real forums, so once is enough.
                parts = asked.parts or [part for part in PARTS if part != "crf" or not posts]
                failed += [part for part in parts if not _run_apart(part, scratch)]
    for (fewer, quick), (more, slow) in pairwise(sorted(item for item in ingests.items() if item[0])):
        print(f"\n{more / fewer:g} times the posts took {slow.seconds / quick.seconds:.1f} times as long to ingest")
    sys.exit(f"Ended with an error: {', '.join(failed)}" if failed else 0)


@contextmanager
def _database(given: str, posts: int, keep: bool) -> Iterator[str]:
    if not given:
        yield ""
        return
    import psycopg
    from psycopg.sql import SQL, Identifier

    url = urlsplit(given)
    name = f"{url.path[1:]}_{posts}"
    with psycopg.connect(url._replace(path="/postgres").geturl(), autocommit=True) as server:
        if not (keep and server.execute("SELECT 1 FROM pg_database WHERE datname = %s", [name]).fetchone()):
            server.execute(SQL("CREATE DATABASE {}").format(Identifier(name)))
        try:
            yield url._replace(path=f"/{name}").geturl()
        finally:
            if not keep:
                server.execute(SQL("DROP DATABASE {} WITH (FORCE)").format(Identifier(name)))


def _ingest(posts: int, scratch: Path) -> Run:
    real = [reference(f"data/forums/{language}.csv") for language in LANGUAGES]
    files = [generate(scratch / "forum.csv", posts)] if posts else real
    run("check")  # sets the database up
    done = run("ingest", *files, "--case", CASE)
    print(f"ingest: {done.seconds:.0f} s, {done.cpu_seconds:.0f} CPU s, {done.megabytes:.0f} MB at most")
    print(done.output, end="", flush=True)
    return done


def _run_apart(part: str, scratch: Path) -> bool:
    """Django reads its settings once, so each installation needs a new process."""
    print(f"\n--- {part}", flush=True)
    process = multiprocessing.get_context("spawn").Process(target=measure, args=[part, scratch])
    process.start()
    process.join()
    return not process.exitcode


if __name__ == "__main__":
    main()
