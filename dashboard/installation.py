"""What a first run, or the first after an upgrade, has to do."""

import fcntl
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.contrib.auth.models import User
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock

from dashboard.access.users import add_user
from extraction.errors import InputError


def prepare() -> None:
    """Any number of processes may start at once, since they share the home and so its lock."""
    with setup_lock():
        if restore_marker().exists():
            raise InputError("A restore was interrupted, and the installation is incomplete. Run restore again.")
        executor = MigrationExecutor(connection)
        loader = executor.loader
        if any(app == "dashboard" for app, _ in loader.applied_migrations.keys() - loader.disk_migrations.keys()):
            raise InputError("A newer release of Hostscope has used this database. Upgrade this one too.")
        if executor.migration_plan(loader.graph.leaf_nodes()):
            print("Setting up the database.", file=sys.stderr)
            call_command("migrate", interactive=False, verbosity=0)
        if not User.objects.exists():
            password = add_user("admin", is_administrator=True)
            print(f"Sign in as admin with the password {password}\nIt is shown only this once.", file=sys.stderr)


def setup_lock() -> FileLock:
    return FileLock(settings.HOSTSCOPE_HOME / "setup.lock", mode=0o600)


def restore_marker() -> Path:
    """It exists while the home's files and the database may not belong together."""
    return Path(settings.HOSTSCOPE_HOME, "restoring")


@contextmanager
def in_use(alone: bool = False) -> Iterator[None]:
    """Servers and workers share the installation. A restore must have it alone."""
    with Path(settings.HOSTSCOPE_HOME, "running.lock").open("a+") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB if alone else fcntl.LOCK_SH)
        except BlockingIOError:
            raise InputError("Hostscope is running on this home. Stop its server and workers first.") from None
        yield


def administrator() -> User:
    if user := User.objects.filter(is_superuser=True, is_active=True).order_by("pk").first():
        return user
    raise InputError("There is no administrator to own the case. Make one with adduser NAME --administrator.")
