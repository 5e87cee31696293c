"""Starts the web processes and the worker, and stops them together. They end with it even when it is killed."""

import gc
import logging
import os
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress

from django.conf import settings
from django.db import connections

from dashboard.server.web import answer_requests
from extraction.errors import InputError

logger = logging.getLogger(__name__)

_GRACE_SECONDS = 3
_STOPS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


class Supervisor:
    """It has no thread and no connection of its own, so it can fork at any time."""

    def __init__(self, application: Callable[..., object], listener: socket.socket) -> None:
        self._application, self._listener = application, listener
        self._lifeline, self._held_end = os.pipe()
        self._web: set[int] = set()
        self._worker: subprocess.Popen[bytes] | None = None

    def run(self, processes: int, with_worker: bool, started: Callable[[], None]) -> None:
        connections.close_all()
        gc.freeze()  # the collector would write to, and so copy, the memory that the forks share
        for stop in _STOPS:
            signal.signal(stop, signal.default_int_handler)
        try:
            self._worker = self._start_worker() if with_worker else None
            for _ in range(processes):
                self._fork()
            started()
            self._watch()
        except KeyboardInterrupt:
            pass
        finally:
            self._stop()

    def _start_worker(self) -> "subprocess.Popen[bytes]":
        """In a process group of its own. Killing it loses nothing: its chunks are run again at the next start."""
        return subprocess.Popen(
            [sys.executable, "-c", "from config.cli import main; main()", "worker", "--until-input-ends"],
            cwd=settings.BASE_DIR,
            stdin=self._lifeline,
            stdout=sys.stderr,
            start_new_session=True,
            env=os.environ | {"HOSTSCOPE_HOME": str(settings.HOSTSCOPE_HOME), "C_FORCE_ROOT": "1"},
        )

    def _fork(self) -> None:
        if not (pid := os.fork()):
            os.close(self._held_end)
            answer_requests(self._application, self._listener, self._lifeline)
        self._web.add(pid)

    def _watch(self) -> None:
        while True:
            ended, _ = os.wait()
            if self._worker and ended == self._worker.pid:
                raise InputError(
                    "The worker stopped, so Hostscope has stopped too. Start it again: unfinished imports will go on."
                )
            if ended in self._web:
                self._web.remove(ended)
                logger.warning("A web process stopped, and is replaced.")
                time.sleep(0.5)  # one that fails at once must not take a whole core
                self._fork()

    def _stop(self) -> None:
        running = {*self._web, *([self._worker.pid] if self._worker else [])}
        with suppress(KeyboardInterrupt):  # a second Ctrl-C does not wait
            for pid in running:
                with suppress(ProcessLookupError):
                    os.kill(pid, signal.SIGTERM)
            deadline = time.monotonic() + _GRACE_SECONDS
            while (running := set(filter(_is_running, running))) and time.monotonic() < deadline:
                time.sleep(0.02)
        for pid in self._web & running:
            with suppress(ProcessLookupError):
                os.kill(pid, signal.SIGKILL)
        if self._worker:
            with suppress(ProcessLookupError):
                os.killpg(self._worker.pid, signal.SIGKILL)


def _is_running(child: int) -> bool:
    try:
        return not os.waitpid(child, os.WNOHANG)[0]
    except ChildProcessError:
        return False
