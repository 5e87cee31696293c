import shutil
import sys
from argparse import ArgumentParser
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any

from dashboard.management.base import PlainCommand
from dashboard.safekeeping.backing_up import back_up, back_up_to
from extraction.errors import InputError


class Command(PlainCommand):
    help = "Write the database, uploads, models, audit logs and secret key to one file. Hostscope may be running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", help="- for stdout")

    def handle(self, file: str, **_: Any) -> None:
        if file != "-":
            lost = back_up_to(Path(file))
            self.stdout.write(f"Wrote the backup to {file}")
        elif self.stdout.isatty():
            raise InputError("A backup cannot be shown in a terminal. Name a file.")
        else:
            with TemporaryFile() as draft:
                lost = back_up(draft)
                draft.seek(0)
                shutil.copyfileobj(draft, sys.stdout.buffer)
        if lost:
            raise InputError(f"The backup lacks {len(lost):,} lost file(s), such as {lost[0]}. Run verify.")
