"""Which workers are alive. Each says so in a file, so that an idle one writes nothing to the database."""

import json
import os
import socket
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from django.conf import settings

_FORGET_AFTER_SECONDS = 3600


class Worker(NamedTuple):
    host: str
    pid: int
    processes: int
    silent_for: float

    @property
    def is_alive(self) -> bool:
        return bool(self.silent_for < settings.DEAD_AFTER_SECONDS)


def report_alive(processes: int) -> None:
    if (own := _own_file()).exists():
        own.touch()
        return
    own.parent.mkdir(exist_ok=True)
    own.write_text(json.dumps([socket.gethostname(), os.getpid(), processes]))
    for path in _folder().iterdir():
        with suppress(FileNotFoundError):
            if time.time() - path.stat().st_mtime > _FORGET_AFTER_SECONDS:
                path.unlink()


def report_stopped() -> None:
    _own_file().unlink(missing_ok=True)


def known_workers() -> list[Worker]:
    workers = []
    for path in sorted(_folder().glob("*")):
        with suppress(FileNotFoundError, ValueError):  # it is stopping or starting just now
            workers.append(Worker._make([*json.loads(path.read_text()), time.time() - path.stat().st_mtime]))
    return workers


def live_processes() -> int:
    return sum(worker.processes for worker in known_workers() if worker.is_alive)


def _folder() -> Path:
    return Path(settings.HOSTSCOPE_HOME, "workers")


def _own_file() -> Path:
    return _folder() / f"{socket.gethostname()}-{os.getpid()}"
