import errno
import os
import signal
import socket
import subprocess
import sys
import threading
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from django.conf import settings
from waitress import create_server

from dashboard.management.base import PlainCommand
from dashboard.readers.export import LARGEST_FILE
from extraction.errors import InputError

_GRACE_SECONDS = 3


class Command(PlainCommand):
    help = "Serve the dashboard on this machine, with a worker beside it. Ctrl-C stops both."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, default=os.environ.get("HOSTSCOPE_PORT", "8000"), metavar="N")

    def handle(self, port: int, **_: Any) -> None:
        from config.wsgi import application

        listener = _listen(port)
        server = create_server(application, sockets=[listener], threads=8, max_request_body_size=LARGEST_FILE, ident="")
        for stop in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            signal.signal(stop, signal.default_int_handler)
        with _worker():
            self.report(f"Hostscope is at http://127.0.0.1:{listener.getsockname()[1]}/ (Ctrl-C stops it)")
            server.run()


def _listen(port: int) -> socket.socket:
    try:
        return socket.create_server(("127.0.0.1", port))
    except (OSError, OverflowError) as error:
        taken = getattr(error, "errno", None) == errno.EADDRINUSE
        raise InputError(
            f"Port {port} {'is already in use' if taken else 'cannot be used'}. Choose another with --port."
        ) from None


@contextmanager
def _worker() -> Iterator[None]:
    """A worker in a process group of its own. Killing it loses nothing: its chunks are run again at the next start."""
    command = [sys.executable, "-c", "from config.cli import main; main()", "worker", "--until-input-ends"]
    process = subprocess.Popen(
        command,
        cwd=settings.BASE_DIR,
        stdin=subprocess.PIPE,
        stdout=sys.stderr,
        start_new_session=True,
        env=os.environ | {"HOSTSCOPE_HOME": str(settings.HOSTSCOPE_HOME), "C_FORCE_ROOT": "1"},
    )
    stopping = threading.Event()

    def stop_with_the_worker() -> None:
        process.wait()
        if not stopping.is_set():
            os.kill(os.getpid(), signal.SIGTERM)

    threading.Thread(target=stop_with_the_worker, daemon=True).start()
    try:
        yield
    finally:
        stopping.set()
        died = process.poll() is not None
        process.terminate()
        with suppress(subprocess.TimeoutExpired, KeyboardInterrupt):
            process.wait(_GRACE_SECONDS)
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
    if died:
        raise InputError(
            "The worker stopped, so Hostscope has stopped too. Start it again: unfinished imports will go on."
        )
