"""Real processes: the commands, the server and its worker, on both pairs of database and queue."""

import os
import re
import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import sync_playwright

from tests.system.installation import MANAGE, POSTGRES, REDIS, Installation, missing, scratch_postgres  # noqa: F401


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
    with scratch_postgres() as url:
        hostscope.env |= {"DATABASE_URL": url, "CELERY_BROKER_URL": REDIS}
        yield
        if hostscope.server:
            hostscope.stop()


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
        page.on(
            "request",
            lambda request: (
                request.url.startswith(("http://127.0.0.1:", "file:", "blob:")) or faults.append(request.url)
            ),
        )
        page.goto("/")
        page.get_by_label("Name").fill("admin")
        page.get_by_label("Password").fill(hostscope.password)
        page.get_by_role("button", name="Sign in").click()
        yield page
        browser.close()
    assert faults == []
