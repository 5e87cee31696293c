"""Times searches and facets as whole pages, on a case of the installation that the environment names.

    python -m benchmarks.search CASE [--grow-to POSTS]

--grow-to copies the case's posts and providers in SQL, which spoils the case: use a throw-away installation.
The pages then read as many entries as in a large case, though there are fewer distinct words, threads and accounts.
"""

import argparse
import os
import time
from typing import Any

import django

POSTS = [
    "",
    "q=the",
    "q=и",
    "q=server",
    "q=bulletproof hosting",
    "q=phishing",
    "q=spam OR ddos -vpn",
    "q=-the",
    'q="of the"',
    "q=и the",
    "q=example.com",
    "q=700 100 200",
    "q=сервер&sort=oldest",
    "language=en&page=40",
    "service=VPS",
    "offers=1",
    "max_price=100",
    "min_price=9000&currency=EUR",
    "country=NL&payment_method=Bitcoin&max_price=100",
    "from=2018-01-01&to=2018-12-31",
    "weekday=3&hour=14",
    "min_length=1000&max_length=1100",
]
PROVIDERS = ["", "sort=price", "q=vps", "service=VPS", "country=NL&max_price=100&currency=EUR", "from=2018-01-01"]
_ROUNDS = 5
_APART = 10_000_000


def grow(case: Any, posts: int) -> None:
    from django.db import connection, transaction

    from dashboard.models import Post, Provider
    from dashboard.models.searching import PostEntry, PostPrice, ProviderEntry, ProviderPrice
    from dashboard.search.entries import SAMPLE_STEPS
    from dashboard.search.facts import mark

    unsampled = "' ' || marks"
    for step in SAMPLE_STEPS:
        unsampled = f"REPLACE({unsampled}, ' {mark('sample', step)}', '')"
    # Each copy is drawn into the samples anew, as a post of its own would be.
    drawn = " || ".join(
        f"CASE (post_id + {{0}}) % {step} WHEN 0 THEN ' {mark('sample', step)}' ELSE '' END" for step in SAMPLE_STEPS
    )

    def copy(model: Any, shift: int, **changed: str) -> None:
        columns = [field.column for field in model._meta.concrete_fields]
        shifted = {name: f"{name} + {shift}" for name in ("id", "post_id", "provider_id")} | changed
        values = ", ".join(shifted.get(name, f'"{name}"') for name in columns)
        key = "post_id" if model is PostEntry else model._meta.pk.column
        connection.cursor().execute(
            f"""INSERT INTO {model._meta.db_table} ("{'", "'.join(columns)}") SELECT {values}"""
            f" FROM {model._meta.db_table} WHERE case_id = {case.pk} AND {key} < {_APART} ORDER BY 1"
        )

    for number in range(1, -(-posts // case.posts.count())):
        shift = number * _APART
        with transaction.atomic():
            copy(Post, shift, identity=f"SUBSTR('{number}-' || identity, 1, 32)")
            copy(PostEntry, shift, marks=f"LTRIM({unsampled}) || {drawn.format(number * 37)}")
            for model in (PostPrice, Provider, ProviderEntry, ProviderPrice):
                copy(model, shift)
    if connection.vendor == "postgresql":
        connection.cursor().execute("VACUUM ANALYZE")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("case")
    parser.add_argument("--grow-to", type=int, default=0)
    options = parser.parse_args()
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    django.setup()
    from django.db import connection
    from django.test import Client
    from django.urls import reverse

    from dashboard.models import Case

    case, client, times = Case.objects.get(name=options.case), Client(SERVER_NAME="localhost"), []
    grow(case, options.grow_to)
    client.force_login(case.owner)
    print(f"{connection.vendor}: {case.posts.count():,} posts, {case.providers.count():,} providers")
    for route, query in [*(("search", query) for query in POSTS), *(("providers", query) for query in PROVIDERS)]:
        rounds = []
        for _ in range(_ROUNDS + 1):
            started, cpu = time.perf_counter(), time.process_time()
            if (status := client.get(f"{reverse(route, args=[case.pk])}?{query}").status_code) != 200:
                raise SystemExit(f"{route}?{query} answered {status}")
            rounds.append((1000 * (time.perf_counter() - started), 1000 * (time.process_time() - cpu)))
        times += [wall for wall, _ in rounds[1:]]
        wall, cpu = sorted(rounds[1:])[_ROUNDS // 2]
        print(f"{wall:6.0f} ms ({cpu:4.0f} ms of this process's CPU)  {route}?{query}", flush=True)
    print(f"95th percentile: {sorted(times)[int(0.95 * len(times))]:.0f} ms")


if __name__ == "__main__":
    main()
