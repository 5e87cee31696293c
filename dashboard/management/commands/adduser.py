from argparse import ArgumentParser
from typing import Any

from django.contrib.auth.models import User
from django.core.exceptions import ValidationError

from dashboard.installation import create_user
from dashboard.management.base import PlainCommand
from extraction.errors import InputError


class Command(PlainCommand):
    help = "Add a user, and print their random password."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name")

    def handle(self, name: str, **_: Any) -> None:
        try:
            User(username=name).full_clean(exclude=["password"])
        except ValidationError as error:
            raise InputError(error.messages[0]) from None
        self.stdout.write(f"{name} signs in with the password {create_user(name)}")
