"""Times every page on the real forums, for their largest providers, accounts and threads.

`python -m benchmarks.pages [--tenfold]`
"""

import os
import statistics
import sys
import time
from collections.abc import Iterator

import django

from benchmarks.common import installation, run
from benchmarks.forums import forums, tenfold

_EACH = 5


def urls() -> Iterator[tuple[str, str]]:
    from django.db.models import Count, F
    from django.urls import reverse

    from dashboard.models import Account, Case, Identifier, Post, Provider, Thread

    case = Case.objects.get()
    yield "cases", "/"
    for name in ("providers", "identifiers", "accounts", "threads", "uploads"):
        for query in ("", "?q=a", "?all&kind=url&page=2"):
            yield name, reverse(name, args=[case.pk]) + query
    for name in ("review", "corrections", "lexicon", "models"):
        yield name, reverse(name, args=[case.pk])
    for provider in Provider.objects.annotate(size=Count("accounts__posts__spans")).order_by("-size")[:_EACH]:
        yield "profile", reverse("profile", args=[provider.pk])
        yield "timeline", reverse("timeline", args=[provider.pk])
        for claim in provider.profile.get("service", [])[:1]:
            yield "evidence", reverse("evidence", args=[provider.pk, claim["key"]])
    for name, model, parts in (
        ("account", Account, "posts"),
        ("thread", Thread, "posts__spans"),
        ("identifier", Identifier, "spans"),
        ("post", Post, "spans"),
    ):
        for pk in (
            model.objects.values_list("pk", flat=True).alias(size=Count(parts)).order_by(F("size").desc())[:_EACH]
        ):
            yield name, reverse(name, args=[pk])


def time_pages() -> None:
    from django.contrib.auth.models import User
    from django.db import connection
    from django.test import Client
    from django.test.utils import CaptureQueriesContext

    import config.wsgi  # noqa: F401 - warms up as the server does

    client = Client(SERVER_NAME="localhost")
    client.force_login(User.objects.get())
    times: dict[str, list[tuple[float, int]]] = {}
    for name, url in list(urls()):
        with CaptureQueriesContext(connection) as queries:
            started = time.perf_counter()
            assert client.get(url).status_code == 200, url
            times.setdefault(name, []).append((1000 * (time.perf_counter() - started), len(queries)))
    print(f"{'first visit of':16}{'median ms':>10}{'worst ms':>10}{'queries':>9}   target 200 ms")
    for name, visits in times.items():
        milliseconds, counts = zip(*visits, strict=True)
        print(f"{name:16}{statistics.median(milliseconds):10.0f}{max(milliseconds):10.0f}{max(counts):9}")


if __name__ == "__main__":
    with installation() as scratch:
        exports = [export for export, _ in forums()[:2]]
        run(
            "ingest",
            *(tenfold(export, scratch) if "--tenfold" in sys.argv else export for export in exports),
            "--case",
            "Pages",
        )
        os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
        django.setup()
        time_pages()
