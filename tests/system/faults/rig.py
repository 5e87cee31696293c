"""An installation whose worker, queue and database a test may take away."""

import json
import os
import signal
import socket
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing, contextmanager, suppress
from urllib.parse import urlsplit

from tests.system.installation import MANAGE, ROOT, Installation


class Relay:
    """Passes connections on to the database server, until it is cut."""

    def __init__(self, url):
        self.target = (urlsplit(url).hostname, urlsplit(url).port or 5432)
        self.listener = socket.create_server(("127.0.0.1", 0))
        user = "".join(urlsplit(url).netloc.rpartition("@")[:2])
        self.url = urlsplit(url)._replace(netloc=f"{user}127.0.0.1:{self.listener.getsockname()[1]}").geturl()
        self.is_cut, self.ends = False, []
        threading.Thread(target=self._accept, daemon=True).start()

    def cut(self):
        self.is_cut = True
        while self.ends:
            with suppress(OSError):
                self.ends.pop().shutdown(socket.SHUT_RDWR)

    def _accept(self):
        while client := self.listener.accept()[0]:
            if self.is_cut:
                client.close()
                continue
            self.ends += [client, server := socket.create_connection(self.target)]
            for pair in ((client, server), (server, client)):
                pair[0].setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                threading.Thread(target=self._pass_on, args=pair, daemon=True).start()

    @staticmethod
    def _pass_on(source, target):
        with suppress(OSError):
            while data := source.recv(1 << 16):
                target.sendall(data)
        with suppress(OSError):  # also after a reset, which is how a process killed with an answer unread hangs up
            target.shutdown(socket.SHUT_RDWR)


class Rig(Installation):
    def __init__(self, folder, database_url=None):
        super().__init__(folder)
        self.env |= {"DJANGO_SETTINGS_MODULE": "tests.system.faults.settings", "C_FORCE_ROOT": "1"}
        self.log, self.worker, self.redis, self.relay = folder / "worker.log", None, None, None
        if database_url:
            self.relay = Relay(database_url)
            with socket.create_server(("127.0.0.1", 0)) as free:
                self.redis_port = free.getsockname()[1]
            self.env |= {"DATABASE_URL": self.relay.url, "CELERY_BROKER_URL": f"redis://127.0.0.1:{self.redis_port}"}
            self._start_redis()
        self.console = subprocess.Popen(
            [sys.executable, "-m", "tests.system.faults.console"],
            cwd=ROOT,
            env=self.env | {"HOSTSCOPE_CONSOLE": "1"},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )

    def call(self, *call):
        print(json.dumps(call, default=str), file=self.console.stdin, flush=True)
        return json.loads(self.console.stdout.readline())

    def ended(self, job):
        return self.wait_for(lambda: (found := self.call("state", job))["state"] != "active" and found, pause=0.3)

    def start_worker(self):
        if not self.worker:
            with self.log.open("a") as log:
                command = [*MANAGE, "worker", "--processes=2"]
                self.worker = subprocess.Popen(command, env=self.env, stderr=log, start_new_session=True)

    def kill_worker(self):
        if self.worker:
            with suppress(ProcessLookupError):
                os.killpg(self.worker.pid, signal.SIGKILL)
            self.worker.wait()
            self.worker = None

    def restart_worker_if_killed(self):
        """As Docker would. A worker that ends in any other way stays down, and fails the test."""
        if was_killed := self.worker.poll() == -signal.SIGKILL:
            self.kill_worker()
            self.start_worker()
        return was_killed

    def worker_processes(self):
        return list(map(int, subprocess.check_output(["pgrep", "-g", str(self.worker.pid)]).split()))

    def queued(self):
        if self.redis:
            return int(subprocess.check_output(["redis-cli", "-p", str(self.redis_port), "llen", "celery"]))
        with closing(sqlite3.connect(self.folder / "home/queue.sqlite3")) as queue:
            return queue.execute("SELECT count(*) FROM kombu_message").fetchone()[0]

    def empty_the_queue(self):
        if self.redis:
            self.redis.kill()
            self.redis.wait()
            self._start_redis()
        else:
            with closing(sqlite3.connect(self.folder / "home/queue.sqlite3")) as queue, queue:
                queue.execute("DELETE FROM kombu_message")

    @contextmanager
    def database_away(self):
        if self.relay:
            self.relay.cut()
            yield
            self.relay.is_cut = False
        else:
            with closing(sqlite3.connect(self.folder / "home/hostscope.sqlite3", timeout=60)) as database:
                database.execute("BEGIN EXCLUSIVE")
                yield

    def close(self):
        self.kill_worker()
        for process in filter(None, (self.console, self.redis)):
            process.kill()
            process.wait()

    def _start_redis(self):
        command = ["redis-server", "--bind", "127.0.0.1", "--port", str(self.redis_port), "--save", ""]
        self.redis = subprocess.Popen(command, cwd=self.folder, stdout=subprocess.DEVNULL)
        ping = ["redis-cli", "-p", str(self.redis_port), "ping"]
        self.wait_for(lambda: b"PONG" in subprocess.run(ping, capture_output=True).stdout)
