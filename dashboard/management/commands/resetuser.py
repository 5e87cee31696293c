from argparse import ArgumentParser
from typing import Any

from dashboard.access.users import reset_access, user_named
from dashboard.management.base import PlainCommand


class Command(PlainCommand):
    help = "End a user's password, second factor, sessions, tokens and lock, and print a new random password."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name")

    def handle(self, name: str, **_: Any) -> None:
        self.stdout.write(f"{name} signs in with the password {reset_access(user_named(name), None)}")
