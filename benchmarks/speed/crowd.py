"""Twenty people browse and correct on a real `serve`, with its workers, for as long as an import into their case lasts.

Each reads a page for 2 to 8 s before the next. One step in five is to open an offer, correct it, and open the profile.
"""

import json
import random
import re
import subprocess
import threading
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from typing import Any
from urllib.parse import quote

from django.conf import settings
from django.contrib.auth.models import User
from django.test import Client

from benchmarks.common import MANAGE, run
from benchmarks.speed.correcting import relabelling, what_was_seen
from benchmarks.speed.generating import generate
from benchmarks.speed.timing import Timings, finish_jobs
from dashboard.models import Case, Membership, Post

_PEOPLE, _NEW_POSTS, _TARGET = 20, 20_000, 1000
_READING_SECONDS, _CORRECTING = (2, 8), 0.2
_WORDS = ("server", "сервер", "vps", "bitcoin", "дедики", "proxy", "the", "ddos защита", "escrow@garant.example")
_LISTS = ("", "overview/", "identifiers/", "accounts/", "threads/", "links/", "review/", "corrections/", "uploads/")
_CSRF = "x" * 32
_Offer = tuple[Post, dict[str, Any]]


def measure(case: Case, scratch: Path) -> None:
    new = generate(scratch / "crowd.csv", _NEW_POSTS, seed=1000 + case.uploads.count())
    offers = _offers(case)
    with _serving(scratch) as port, ThreadPoolExecutor(_PEOPLE) as pool:
        crowd = _Crowd(case, port, offers)
        people = [pool.submit(crowd.work, _session(case, n), offers[n::_PEOPLE], n) for n in range(_PEOPLE)]
        try:
            done = run("ingest", new, "--case", case.name)
        finally:
            crowd.over.set()
        for person in people:
            person.result()
    finish_jobs()
    print(f"{_PEOPLE} people, during an import of {_NEW_POSTS:,} posts that took {done.seconds:.0f} s")
    crowd.timings.print(_TARGET)
    print(f"errors: {len(crowd.errors)}", *Counter(crowd.errors).most_common(5), sep="\n")


class _Crowd:
    def __init__(self, case: Case, port: int, offers: list[_Offer]) -> None:
        self.timings, self.over, self._port = Timings(), threading.Event(), port
        self.errors: list[str] = []
        posts = [post for post, _ in offers]
        identifiers = case.identifiers.filter(claimed_by_provider=True).values_list("pk", flat=True)[:500]
        self._pages = {
            "list": [f"/cases/{case.pk}/{page}" for page in _LISTS],
            "search": [f"/cases/{case.pk}/search/?q={quote(words)}" for words in _WORDS],
            "profile": [_profile(post) for post in posts],
            "timeline": [f"{_profile(post)}timeline/" for post in posts],
            "thread": [f"/threads/{post.thread_id}/" for post in posts],
            "identifier": [f"/identifiers/{pk}/" for pk in identifiers],
        }

    def work(self, session: str, offers: list[_Offer], seed: int) -> None:
        chance = random.Random(seed)
        while not self.over.wait(chance.uniform(*_READING_SECONDS)):
            if offers and chance.random() < _CORRECTING:
                post, fields = offers.pop()
                if page := self._ask(session, "post", f"/posts/{post.pk}/"):
                    time.sleep(chance.uniform(*_READING_SECONDS))
                    self._ask(session, "save", f"/posts/{post.pk}/change/", what_was_seen(page) | fields)
                    time.sleep(_READING_SECONDS[0])
                    self._ask(session, "profile after a save", _profile(post))
            else:
                name = chance.choice(list(self._pages))
                self._ask(session, name, chance.choice(self._pages[name]))

    def _ask(self, session: str, name: str, path: str, fields: dict[str, Any] | None = None) -> str:
        cookies = f"{settings.SESSION_COOKIE_NAME}={session}; {settings.CSRF_COOKIE_NAME}={_CSRF}"
        headers = {"Cookie": cookies, "X-CSRFToken": _CSRF, "Content-Type": "application/json"}
        try:
            with self.timings.of(name, path), closing(HTTPConnection("127.0.0.1", self._port, timeout=90)) as server:
                server.request("POST" if fields else "GET", path, json.dumps(fields) if fields else None, headers)
                page = (response := server.getresponse()).read().decode()
            if response.status == 200:
                return page
            self.errors.append(f"{path}: {response.status}")
        except (OSError, HTTPException) as error:
            self.errors.append(f"{path}: {error!r}")
        return ""


def _profile(post: Post) -> str:
    return f"/providers/{post.account and post.account.provider_id}/"


def _offers(case: Case) -> list[_Offer]:
    """One each of providers drawn at random, so that no two people correct one post."""
    accounts = list(case.accounts.exclude(provider=None).order_by("pk"))
    chosen = random.Random(0).sample(accounts, min(len(accounts), 20 * _PEOPLE))
    posts = [one.posts.filter(is_offer=True, spans__part="body").select_related("account").last() for one in chosen]
    return [(post, relabelling(post)) for post in posts if post]


def _session(case: Case, number: int) -> str:
    user, client = User.objects.get_or_create(username=f"analyst{number}")[0], Client()
    Membership.objects.get_or_create(case=case, user=user)
    client.force_login(user)
    return client.cookies[settings.SESSION_COOKIE_NAME].value


@contextmanager
def _serving(scratch: Path) -> Iterator[int]:
    log = scratch / "serve.log"
    with log.open("w") as file, subprocess.Popen([*MANAGE, "serve", "--port", "0"], stdout=file, stderr=file) as server:
        try:
            while not (announced := re.search(r"is at http://[^/]+:(\d+)", log.read_text())):
                if server.poll() is not None:
                    raise SystemExit(log.read_text())
                time.sleep(0.2)
            yield int(announced[1])
        finally:
            server.terminate()
