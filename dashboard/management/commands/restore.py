import shutil
import sys
from argparse import ArgumentParser
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Any

from dashboard.management.base import PlainCommand
from dashboard.safekeeping.restoring import restore


class Command(PlainCommand):
    help = "Fill an empty installation from a backup, which may be of the other database or of an earlier release."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", help="- for stdin")

    def handle(self, file: str, **_: Any) -> None:
        if file != "-":
            restore(Path(file))
        else:
            with NamedTemporaryFile() as copy:  # a zip is read from its end
                shutil.copyfileobj(sys.stdin.buffer, copy)
                copy.flush()
                restore(Path(copy.name))
        self.stdout.write("Restored. Users sign in with the passwords that they had.")
