from argparse import ArgumentParser
from typing import Any

from dashboard.cases import existing_case
from dashboard.exchange.exporting import FORMATS, export_corrections
from dashboard.management.base import PlainCommand


class Command(PlainCommand):
    help = "Print a case's corrections as training data."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--case", required=True, metavar="NAME")
        parser.add_argument("--format", default=FORMATS[0], choices=FORMATS, dest="file_format")

    def handle(self, case: str, file_format: str, **_: Any) -> None:
        if not (text := "".join(export_corrections(existing_case(case), file_format))):
            self.report("The case has no corrections.")
        self.stdout.write(text, ending="")
