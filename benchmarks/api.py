"""Times the API's lists and records on a case of the installation that the environment names.

    python -m benchmarks.api CASE [--grow-to POSTS]

--grow-to is that of benchmarks.search, and spoils the case. It adds no accounts, identifiers or links.
"""

import argparse
import os
import time
from typing import Any

import django

from benchmarks.search import grow

_ROUNDS = 5
_LISTS = "posts/ posts/?limit=200 accounts/ accounts/?q=host identifiers/ identifiers/?q=host links/ jobs/ uploads/"
_SEARCHES = "search/ search/?q=the search/?q=phishing&sort=id search/?country=NL providers/ providers/?service=VPS"


def paths_in(case: Any) -> list[str]:
    from dashboard.models import Identifier

    busiest = case.accounts.exclude(provider=None).latest("post_count")
    last = case.posts.latest("pk").pk
    return [
        *(f"cases/{case.pk}/{path}" for path in ["", f"posts/?cursor={last - 100}", *f"{_LISTS} {_SEARCHES}".split()]),
        f"providers/{busiest.provider_id}/",
        f"providers/{busiest.provider_id}/changes/",
        f"accounts/{busiest.pk}/posts/",
        f"identifiers/{Identifier.objects.filter(case=case).latest('repeaters').pk}/",
        f"posts/{last}/",
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("case")
    parser.add_argument("--grow-to", type=int, default=0)
    options = parser.parse_args()
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    django.setup()
    from django.db import connection
    from django.test import Client

    from dashboard.access.tokens import issue_token
    from dashboard.models import Case

    case = Case.objects.get(name=options.case)
    grow(case, options.grow_to)
    token = issue_token(case.owner, "Benchmark", 1)
    client = Client(SERVER_NAME="localhost", headers={"Authorization": f"Bearer {token}"})
    print(f"{connection.vendor}: {case.posts.count():,} posts, {case.providers.count():,} providers")
    for path in paths_in(case):
        rounds = []
        for _ in range(_ROUNDS):
            started, cpu = time.perf_counter(), time.process_time()
            if (status := client.get(f"/api/{path}").status_code) != 200:
                raise SystemExit(f"{path} answered {status}")
            rounds.append((1000 * (time.perf_counter() - started), 1000 * (time.process_time() - cpu)))
        wall, cpu = sorted(rounds)[_ROUNDS // 2]
        print(f"{wall:6.0f} ms ({cpu:4.0f} ms of this process's CPU)  {path}", flush=True)


if __name__ == "__main__":
    main()
