"""The real settings with less patience, and faults that a test turns on by writing a file beside the home."""

import os
import signal
from contextlib import suppress

from django.db.backends.signals import connection_created

from config.settings import *  # noqa: F403
from config.settings import HOSTSCOPE_HOME
from extraction.extractor import Extractor

DEAD_AFTER_SECONDS = 3
KILL_FILE, POISON_FILE = HOSTSCOPE_HOME.parent / "kill-after", HOSTSCOPE_HOME.parent / "poison"


def die_at_a_write(execute, sql, *arguments):
    """The file counts the writes down, and the process that makes the last is killed just after it."""
    result = execute(sql, *arguments)
    if sql.startswith(("INSERT", "UPDATE", "DELETE")) and "HOSTSCOPE_CONSOLE" not in os.environ:
        with suppress(FileNotFoundError, ValueError):
            if (left := int(KILL_FILE.read_text())) > 1:
                with KILL_FILE.open("r+") as file:
                    file.write(f"{left - 1:9}")
            else:
                KILL_FILE.unlink()
                os.kill(os.getpid(), signal.SIGKILL)
    return result


def watch(connection, **_):
    if die_at_a_write not in connection.execute_wrappers:
        connection.execute_wrappers.append(die_at_a_write)


def read_unless_poisoned(self, texts, read=Extractor.read):
    if POISON_FILE.exists() and (poisoned := [text for text in texts if "hemlock" in text]):
        if POISON_FILE.read_text() == "crash":
            os.kill(os.getpid(), signal.SIGKILL)
        raise ValueError(poisoned[0])
    return read(self, texts)


connection_created.connect(watch)
Extractor.read = read_unless_poisoned
