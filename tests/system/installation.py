"""An installation of its own for a test, run as real processes."""

import os
import re
import signal
import subprocess
import sys
import time
import uuid
from contextlib import contextmanager
from pathlib import Path

import psycopg
import pytest
import redis

ROOT = Path(__file__).parents[2]
MANAGE = [sys.executable, str(ROOT / "manage.py")]
POSTGRES = os.environ.get("TEST_POSTGRES_URL", "postgresql://postgres@127.0.0.1/postgres")
REDIS = os.environ.get("TEST_REDIS_URL", "redis://127.0.0.1/13")


def missing(what):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{what} is not available")


class Installation:
    def __init__(self, folder):
        self.folder = folder
        inherited = {
            name: value for name, value in os.environ.items() if name not in ("DJANGO_SETTINGS_MODULE", "DATABASE_URL")
        }
        self.env = inherited | {"HOSTSCOPE_HOME": str(folder / "home")}
        self.server = self.password = self.url = None

    def run(self, *arguments, fails=False):
        done = subprocess.run(
            [*MANAGE, *map(str, arguments)], env=self.env, capture_output=True, text=True, timeout=300
        )
        assert bool(done.returncode) == fails, done.stderr
        return done

    def serve(self):
        log = self.folder / "server.log"
        with log.open("w") as output:
            self.server = subprocess.Popen([*MANAGE, "serve", "--port=0"], env=self.env, stderr=output)
        self.url = self.wait_for(lambda: re.search(r"http://\S+", log.read_text()))[0]
        if printed := re.search(r"password (\S+)", log.read_text()):
            self.password = printed[1]

    def stop(self, how=signal.SIGINT):
        self.server.send_signal(how)
        return self.server.wait(20)

    @staticmethod
    def wait_for(condition, seconds=90, pause=0.05):
        deadline = time.monotonic() + seconds
        while not (result := condition()):
            assert time.monotonic() < deadline, "it did not happen in time"
            time.sleep(pause)
        return result


@contextmanager
def scratch_postgres():
    """The URL of an empty database. Redis is there too."""
    try:
        redis.Redis.from_url(REDIS).ping()
        database = psycopg.connect(POSTGRES, autocommit=True)
    except (redis.ConnectionError, psycopg.OperationalError):
        missing("PostgreSQL or Redis")
    name = f"hostscope_{uuid.uuid4().hex}"
    database.execute(f"CREATE DATABASE {name} ENCODING 'UTF8' TEMPLATE template0")
    try:
        yield f"{POSTGRES.rpartition('/')[0]}/{name}"
    finally:
        database.execute(f"DROP DATABASE {name} WITH (FORCE)")
        database.close()
