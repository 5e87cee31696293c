import secrets
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from config.home import write_once
from dashboard.management.base import PlainCommand


class Command(PlainCommand):
    help = "Write random passwords for PostgreSQL and Redis, as docker-compose.yml does. Existing ones are kept."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("folder", type=Path, metavar="DIR")

    def handle(self, folder: Path, **_: Any) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        write_once(folder / "database", secrets.token_hex(32))
        password = write_once(folder / "queue", secrets.token_hex(32))
        # Redis reads no password file, and its command line is there for every user to see.
        write_once(folder / "redis.conf", f"requirepass {password}\n")
