from argparse import ArgumentParser
from typing import Any

from dashboard.cases import existing_case
from dashboard.exports import export_case
from dashboard.management.base import PlainCommand


class Command(PlainCommand):
    help = "Print a case's providers, each value with the posts that state it."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--case", required=True, metavar="NAME")
        parser.add_argument("--format", default="json", choices=["json"])

    def handle(self, case: str, **_: Any) -> None:
        self.print_json(export_case(existing_case(case)), indent=1)
