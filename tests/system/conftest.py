"""Real processes: the commands, the server and its worker, on both pairs of database and queue."""

import os
import re
import shutil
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
from playwright.sync_api import sync_playwright

MANAGE = [sys.executable, str(Path(__file__).parents[2] / "manage.py")]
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
    def wait_for(condition, seconds=90):
        deadline = time.monotonic() + seconds
        while not (result := condition()):
            assert time.monotonic() < deadline, "it did not happen in time"
            time.sleep(0.05)
        return result


@pytest.fixture
def hostscope(tmp_path):
    installation = Installation(tmp_path)
    yield installation
    if installation.server:
        installation.stop()


@pytest.fixture(params=["sqlite", "postgresql and redis"])
def on_both_pairs(request, hostscope):
    if request.param == "sqlite":
        yield
        return
    try:
        redis.Redis.from_url(REDIS).ping()
        database = psycopg.connect(POSTGRES, autocommit=True)
    except (redis.ConnectionError, psycopg.OperationalError):
        missing("PostgreSQL or Redis")
    name = f"hostscope_{uuid.uuid4().hex}"
    database.execute(f"CREATE DATABASE {name} ENCODING 'UTF8' TEMPLATE template0")
    hostscope.env |= {"DATABASE_URL": f"{POSTGRES.rpartition('/')[0]}/{name}", "CELERY_BROKER_URL": REDIS}
    yield
    if hostscope.server:
        hostscope.stop()
    database.execute(f"DROP DATABASE {name} WITH (FORCE)")
    database.close()


@pytest.fixture
def page(hostscope):
    with signed_in_page(hostscope) as page:
        yield page


@pytest.fixture(scope="session")
def demo_installation(tmp_path_factory):
    installation = Installation(tmp_path_factory.mktemp("demo"))
    with signed_in_page(installation) as page:
        page.get_by_role("button", name=re.compile("demo", re.IGNORECASE)).click()
        installation.wait_for(lambda: page.request.get("/cases/1/progress/").json() == {})
    yield installation
    installation.stop()


@pytest.fixture
def demo(demo_installation):
    """A page at the demo case. The case is shared, so a test takes back what it changes."""
    with signed_in_page(demo_installation) as page:
        page.goto("/cases/1/")
        yield page


@contextmanager
def signed_in_page(hostscope, expected_errors="ERR_"):
    """The test fails if the page logs another error, or asks any other host for anything."""
    chromium = (
        os.environ.get("CHROMIUM")
        or shutil.which("chromium")
        or shutil.which("chromium-browser")
        or missing("Chromium")
    )
    if not hostscope.server:
        hostscope.serve()
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        context = browser.new_context(base_url=hostscope.url, permissions=["clipboard-read", "clipboard-write"])
        page, faults = context.new_page(), []
        page.set_default_timeout(90_000)
        page.on("pageerror", faults.append)
        page.on(
            "console",
            lambda message: (
                message.type == "error" and not re.search(expected_errors, message.text) and faults.append(message.text)
            ),
        )
        page.on("request", lambda request: request.url.startswith("http://127.0.0.1:") or faults.append(request.url))
        page.goto("/")
        page.get_by_label("Name").fill("admin")
        page.get_by_label("Password").fill(hostscope.password)
        page.get_by_role("button", name="Sign in").click()
        yield page
        browser.close()
    assert faults == []
