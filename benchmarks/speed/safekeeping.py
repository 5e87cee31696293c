"""`backup` and `verify` of the installation, and `restore` of that backup into a new one on SQLite."""

from pathlib import Path

from benchmarks.common import installation
from benchmarks.speed.timing import time_command


def measure(case: object, scratch: Path) -> None:
    time_command("backup", "backup", backup := scratch / "backup.zip")
    time_command("verify", "verify")
    with installation(is_set_up=False):
        time_command("restore", "restore", backup)
