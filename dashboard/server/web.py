"""One process that answers requests. Python runs on one core, so several of these share a socket."""

import logging
import os
import signal
import socket
import threading
import time
from collections.abc import Callable
from typing import NoReturn

from django.contrib.sessions.backends.db import SessionStore
from django.db import Error, connection
from waitress import create_server

from dashboard.readers.limits import LARGEST_FILE
from dashboard.server.listening import proxy_options

logger = logging.getLogger(__name__)

_THREADS = 8
# A browser keeps up to six open, and all of a unit's may come to one process.
_MOST_CONNECTIONS = 200
_CLEAR_SESSIONS_SECONDS = 3600


def answer_requests(application: Callable[..., object], listener: socket.socket, lifeline: int) -> NoReturn:
    """Runs in a fork of the supervisor, which holds the other end of `lifeline` and writes nothing to it."""
    try:
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        for of_the_terminal in (signal.SIGINT, signal.SIGHUP):  # the supervisor gets these too, and decides
            signal.signal(of_the_terminal, signal.SIG_IGN)
        threading.Thread(target=_end_with_the_supervisor, args=[lifeline], daemon=True).start()
        threading.Thread(target=_keep_clearing_sessions, daemon=True).start()
        create_server(
            application,
            sockets=[listener],
            threads=_THREADS,
            connection_limit=_MOST_CONNECTIONS,
            asyncore_use_poll=True,
            max_request_body_size=LARGEST_FILE,
            ident="",
            **proxy_options(listener),
        ).run()
    except Exception:
        logger.exception("A web process failed")
    finally:
        os._exit(0)  # what would follow a return belongs to the supervisor


def _end_with_the_supervisor(lifeline: int) -> None:
    os.read(lifeline, 1)
    os._exit(0)


def _keep_clearing_sessions() -> None:
    while True:
        try:
            SessionStore.clear_expired()
        except Error:
            logger.warning("Expired sessions could not be cleared, and will be later.")
        connection.close()
        time.sleep(_CLEAR_SESSIONS_SECONDS)
