import logging
import os
import signal
import sys
import threading
import time
from argparse import SUPPRESS, ArgumentParser
from contextlib import suppress
from typing import Any

from celery.signals import worker_ready
from django.db import connections

from config.celery import app
from dashboard.installation import in_use
from dashboard.management.base import PlainCommand
from dashboard.server.options import add_processes_option


class Command(PlainCommand):
    help = "Run a Celery worker. `serve` starts one; start more on other machines when using PostgreSQL and Redis."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_processes_option(parser, "run jobs")
        parser.add_argument("--until-input-ends", action="store_true", help=SUPPRESS)

    def handle(self, processes: int, until_input_ends: bool, **_: Any) -> None:
        if until_input_ends:
            threading.Thread(target=_stop_when_input_ends, daemon=True).start()
        logging.getLogger("dashboard.jobs").setLevel(logging.INFO)
        connections.close_all()  # a connection must not be carried across a fork
        quiet = ["--without-gossip", "--without-mingle", "--without-heartbeat", "--loglevel=WARNING"]
        with in_use():
            app.worker_main(["--quiet", "worker", f"--concurrency={processes}", *quiet])


@worker_ready.connect
def _watch_the_pool(sender: Any, **_: object) -> None:
    if not sender.hub:  # with Redis each process has a pipe of its own
        threading.Thread(target=_restart_when_a_process_is_replaced, args=[sender.pool], daemon=True).start()


def _restart_when_a_process_is_replaced(pool: Any) -> None:
    """One that is killed between tasks, as it is while it retrains, takes the lock on the pool's shared pipe with it,
    and no task would ever start again."""
    first = set(pool.info["processes"])
    while (processes := set(pool.info["processes"])) <= first:
        time.sleep(1)
    for pid in processes:
        with suppress(OSError):
            os.kill(pid, signal.SIGKILL)
            os.waitpid(pid, 0)
    os.execv(sys.executable, sys.orig_argv)


def _stop_when_input_ends() -> None:
    """`serve` holds the other end of the pipe, so its worker goes with it even when it is killed outright."""
    os.read(0, 1)
    os.killpg(0, signal.SIGKILL)
