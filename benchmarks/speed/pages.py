"""Every page and API list, at its worst. Each is asked for three times, and the first time counts too."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from urllib.parse import urlsplit

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import URLPattern, URLResolver, get_resolver, resolve, reverse

from benchmarks.common import run
from benchmarks.speed.addresses import addresses
from benchmarks.speed.generating import ESCROW, generate
from benchmarks.speed.timing import Timings, finish_jobs, owners_client
from dashboard.importing.drafts import draft_of_files
from dashboard.models import Case

_ROUNDS = 3
_TARGET = 300


def measure(case: Case, scratch: Path) -> None:
    client, timings, visited = owners_client(case), Timings(), set()
    selectors = "\n".join([ESCROW, *case.identifiers.order_by("-repeaters").values_list("value", flat=True)[:200]])
    _furnish(case, client, selectors, scratch)
    for address in list(addresses(case)) * _ROUNDS:
        visited.add(route := resolve(urlsplit(address).path).route)
        with timings.of(route.replace("<int:pk>", "N").replace("<slug:key>", "K"), address):
            response = client.get(address)
            response.getvalue()
        if response.status_code >= 400:
            raise SystemExit(f"{address} answered {response.status_code}")
    for _ in range(_ROUNDS):
        with timings.of("a check of 200 selectors"):
            client.post(reverse("selectors", args=[case.pk]), {"selectors": selectors})
    timings.print(_TARGET)
    others = [route for route in _routes(get_resolver().url_patterns) if route not in visited]
    print("Not timed here:", ", ".join(route for route in others if _takes_get(client, route)))


def _furnish(case: Case, client: Client, selectors: str, scratch: Path) -> None:
    """Gives the case a reference list, alerts and a draft, which no import brings."""
    if case.alerts.exists():
        return
    client.post(reverse("watched", args=[case.pk]), {"selectors": selectors})
    listed = SimpleUploadedFile("list.txt", selectors.encode())
    client.post(reverse("lists", args=[case.pk]), {"name": "List", "files": listed})
    more = generate(scratch / "more.csv", 500, seed=1)
    run("ingest", more, "--case", case.name)
    draft_of_files(case, case.owner, [SimpleUploadedFile("draft.csv", generate(more, 500, seed=2).read_bytes())], {})
    finish_jobs()


def _routes(entries: Sequence[URLPattern | URLResolver], prefix: str = "") -> Iterator[str]:
    for entry in entries:
        route = prefix + str(entry.pattern)
        yield from _routes(entry.url_patterns, route) if isinstance(entry, URLResolver) else [route]


def _takes_get(client: Client, route: str) -> bool:
    return client.get("/" + route.replace("<int:pk>", "0").replace("<slug:key>", "0")).status_code != 405
