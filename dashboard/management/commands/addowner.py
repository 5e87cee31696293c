from argparse import ArgumentParser
from typing import Any

from dashboard.access.roles import set_role
from dashboard.access.users import user_named
from dashboard.management.base import PlainCommand
from dashboard.models import Case, Role
from extraction.errors import InputError


class Command(PlainCommand):
    help = "Make a user an owner of a case, as when its own have left. The case's audit log records it."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("user")
        parser.add_argument("--case-id", type=int, required=True, metavar="N", help="the number in the case's address")

    def handle(self, user: str, case_id: int, **_: Any) -> None:
        if not (case := Case.objects.filter(pk=case_id).first()):
            raise InputError(f"There is no case {case_id}.")
        set_role(case, user_named(user), Role.OWNER, None)
        self.stdout.write(f"{user} is an owner of {case.name}")
