from argparse import ArgumentParser
from typing import Any

from dashboard.cases import administrators_case
from dashboard.exports import export_case
from dashboard.management.base import PlainCommand
from extraction.errors import InputError


class Command(PlainCommand):
    help = "Print a case's providers, each value with the posts that state it."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--case", required=True, metavar="NAME")
        parser.add_argument("--format", default="json", choices=["json"])

    def handle(self, case: str, **_: Any) -> None:
        found = administrators_case(case)
        if not found:
            raise InputError(f"The administrator is in no case named {case!r}.")
        self.print_json(export_case(found), indent=1)
