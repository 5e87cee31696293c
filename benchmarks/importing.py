"""Previews, imports and undoes a generated phpBB dump: python -m benchmarks.importing [MEGABYTES]"""

import os
import sys
import time

import django

from benchmarks.common import installation, run
from benchmarks.dumps import MEGABYTE, generate
from dashboard.readers.containers import Given
from dashboard.readers.export import examine
from dashboard.readers.files import Options


def main() -> None:
    megabytes = int(sys.argv[1]) if sys.argv[1:] else 200
    with installation() as folder:
        os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
        django.setup()
        dump = folder / "forum.sql"
        print(f"{megabytes:,} MB, {generate(dump, megabytes * MEGABYTE, MEGABYTE):,} posts")
        started = time.perf_counter()
        examine([Given(dump, dump.name)], Options(), glance=True)
        print(f"preview page: {time.perf_counter() - started:.1f} s")
        for command, file in (("ingest", dump), ("undo_import", dump.name)):
            done = run(command, file, "--case", "Dump")
            print(f"{command}: {done.seconds:.0f} s, {done.cpu_seconds:.0f} CPU s, {done.megabytes:.0f} MB at most")
            print(done.output, end="")


if __name__ == "__main__":
    main()
