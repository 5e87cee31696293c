import os
from argparse import ArgumentParser
from typing import Any

from django.conf import settings

from dashboard.installation import in_use
from dashboard.management.base import PlainCommand
from dashboard.server.listening import listen, local_url
from dashboard.server.options import add_processes_option
from dashboard.server.supervising import Supervisor


class Command(PlainCommand):
    help = "Serve the dashboard, with a worker beside it. Ctrl-C stops both."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("--host", default="127.0.0.1", metavar="IP", help="any but loopback needs HOSTSCOPE_URL")
        add("--port", type=int, default=os.environ.get("HOSTSCOPE_PORT") or "8000", metavar="N")
        add("--no-worker", action="store_true", help="when `worker` runs elsewhere")
        add_processes_option(parser, "answer requests")

    def handle(self, host: str, port: int, no_worker: bool, processes: int, **_: Any) -> None:
        with listen(host, port) as listener, in_use():
            from config.wsgi import application

            supervisor = Supervisor(application, listener)
            supervisor.run(processes, not no_worker, lambda: self._announce(local_url(listener)))

    def _announce(self, local: str) -> None:
        if settings.PUBLIC_URL.hostname:
            self.report(f"Hostscope listens at {local} and is at {settings.PUBLIC_URL.geturl()}/ (Ctrl-C stops it)")
        else:
            self.report(f"Hostscope is at {local} (Ctrl-C stops it)")
