from argparse import ArgumentParser
from typing import Any

from dashboard.access.users import add_user
from dashboard.management.base import PlainCommand


class Command(PlainCommand):
    help = "Add a user, and print their random password."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name")
        parser.add_argument("--administrator", action="store_true", help="they may manage users")

    def handle(self, name: str, administrator: bool, **_: Any) -> None:
        self.stdout.write(f"{name} signs in with the password {add_user(name, administrator)}")
