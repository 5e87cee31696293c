"""What the overview, a comparison and the exports cost on a large generated case.

`python -m benchmarks.overview [POSTS [PROVIDERS]]`

The providers are imported. The other posts are copied inside the database, since nothing here reads their spans.
"""

import csv
import os
import random
import sys
import time
from pathlib import Path

import django

from benchmarks.common import installation, run

_COUNTRIES = "Germany Moldova Seychelles Singapore Bulgaria Latvia Panama Iceland Romania Ukraine".split()


def generate(path: Path, providers: int) -> Path:
    chance = random.Random(1)
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["post_id", "thread_id", "thread_title", "author", "date", "text"])
        for number in range(providers):
            date = f"{chance.randint(2010, 2023)}-{chance.randint(1, 12):02}-15 {chance.randint(0, 23):02}:30"
            plans = [f"VPS {size} GB RAM - ${chance.randint(5, 90)}/month" for size in (1, 2, 4, 8, 16)]
            text = [f"We offer bulletproof VPS in {' and '.join(chance.sample(_COUNTRIES, 2))}.", *plans]
            text += ["Allowed: scanning, warez. Forbidden: spam.", "Payment: Bitcoin", f"ICQ: {700_000_000 + number}"]
            writer.writerow([number, number, "Bulletproof VPS", f"seller{number}", date, "\n".join(text)])
            writer.writerow(
                [f"r{number}", number, "Bulletproof VPS", f"reader{number}", date, "Thanks, it is fine. " * 12]
            )
    return path


def pad(posts: int) -> None:
    from django.db import connection

    from dashboard.models import Post, Upload

    copied = ", ".join(
        f'"{field.column}"' for field in Post._meta.concrete_fields if field.name not in ("id", "identity")
    )
    table = Post._meta.db_table
    with connection.cursor() as cursor:
        while (missing := posts - Post.objects.count()) > 0:
            cursor.execute(
                f"INSERT INTO {table} (identity, {copied}) SELECT {missing} || '-' || id, {copied} FROM {table} "
                f"WHERE NOT is_offer LIMIT {missing}"
            )
    Upload.objects.update(imported=posts)


def measure() -> None:
    from django.test import Client
    from django.urls import reverse

    from dashboard.models import Case, Job
    from dashboard.overview.tallies import store_tallies

    case = Case.objects.get()
    print(f"{case.posts.count():,} posts, {case.providers.count():,} providers. CPU time:")
    for what in ("counting them all", "a later job's counting"):
        started = time.process_time()
        store_tallies(Job.objects.latest("pk"))
        print(f"{what:24}{time.process_time() - started:8.2f} s")
    client = Client(SERVER_NAME="localhost")
    client.force_login(case.owner)
    some = list(case.providers.values_list("pk", flat=True)[:8])
    for name, pk in (("overview", case.pk), ("compare", case.pk), ("exports", case.pk), ("dossier", some[0])):
        times = []
        for _ in range(4):
            started = time.process_time()
            assert client.get(reverse(name, args=[pk]), {"provider": some}).status_code == 200
            times.append(time.process_time() - started)
        print(f"{name + ' page':24}{1000 * max(times[1:]):8.0f} ms   target 300 ms")


if __name__ == "__main__":
    posts, providers = [*map(int, sys.argv[1:]), *[1_000_000, 2000][len(sys.argv) - 1 :]]
    with installation() as scratch:
        run("ingest", generate(scratch / "forum.csv", providers), "--case", "Large")
        for format in ("json", "csv", "xlsx", "stix", "misp"):
            done = run("export", "--case", "Large", "--format", format, "--out", scratch / "export")
            print(f"{format + ' export':24}{done.cpu_seconds:8.2f} s   {done.megabytes:.0f} MB")
        os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
        django.setup()
        pad(posts)
        measure()
