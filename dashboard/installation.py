"""What a first run, or the first after an upgrade, has to do."""

import sys

from django.conf import settings
from django.contrib.auth.models import User
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock

from dashboard.access.users import add_user
from extraction.errors import InputError


def prepare() -> None:
    with FileLock(settings.HOSTSCOPE_HOME / "setup.lock"):
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            print("Setting up the database.", file=sys.stderr)
            call_command("migrate", interactive=False, verbosity=0)
        if not User.objects.exists():
            password = add_user("admin", is_administrator=True)
            print(f"Sign in as admin with the password {password}\nIt is shown only this once.", file=sys.stderr)


def administrator() -> User:
    if user := User.objects.filter(is_superuser=True, is_active=True).order_by("pk").first():
        return user
    raise InputError("There is no administrator to own the case. Make one with adduser NAME --administrator.")
