from argparse import ArgumentParser
from typing import Any

from dashboard.access.tokens import USUAL_DAYS, issue_token
from dashboard.access.users import user_named
from dashboard.management.base import PlainCommand


class Command(PlainCommand):
    help = "Print a new API token for a user."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("user")
        parser.add_argument("--name", default="Command line", help="what it is for")
        parser.add_argument("--days", type=int, default=USUAL_DAYS, metavar="N")

    def handle(self, user: str, name: str, days: int, **_: Any) -> None:
        self.stdout.write(issue_token(user_named(user), name, days))
