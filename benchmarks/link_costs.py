"""What linking and its pages cost, on generated forums in which every post names one escrow.

`python -m benchmarks.link_costs [POSTS...]`
"""

import csv
import os
import random
import string
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import django

from benchmarks.common import installation, run

_POSTS_AN_ACCOUNT, _ACCOUNTS_A_SELLER = 3, 40


def generate(path: Path, posts: int) -> Path:
    """Each two sellers in turn share an ICQ number."""
    chance = random.Random(posts)
    words = ["".join(chance.choices(string.ascii_lowercase, k=chance.randint(3, 9))) for _ in range(5000)]
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["post_id", "thread_id", "thread_title", "author", "date", "text"])
        for number in range(posts):
            account, turn = divmod(number, _POSTS_AN_ACCOUNT)
            name = "".join(random.Random(account).choices(string.ascii_lowercase, k=10))
            title, text = "Talk", f"My jabber is {name}@im.example, see https://{chance.choice(words)}.example/{number}"
            if not turn and not account % _ACCOUNTS_A_SELLER:
                title = "Bulletproof VPS"
                text = f"We offer bulletproof VPS in Moldova, $40/month. {' '.join(chance.choices(words, k=40))}"
                text += f"\nICQ: {700_000_000 + account // (2 * _ACCOUNTS_A_SELLER)}"
            date = f"{chance.randint(2010, 2023)}-{chance.randint(1, 12):02}-15"
            writer.writerow([number, account, title, name, date, f"{text}\nEscrow: hold@board.example"])
    return path


def cpu_seconds(work: Callable[[], object]) -> float:
    started = time.process_time()
    work()
    return time.process_time() - started


def measure(name: str) -> None:
    from django.test import Client
    from django.urls import reverse

    from dashboard.linking.suggestions import show_links
    from dashboard.models import Case
    from dashboard.models.links import Clue

    case = Case.objects.get(name=name)
    Clue.objects.filter(account__case=case).delete()
    case.links.all().delete()
    accounts = case.accounts.update(needs_links=True)
    whole = cpu_seconds(partial(show_links, case, wait=True))
    case.accounts.filter(pk__in=case.accounts.order_by("-pk")[:100]).update(needs_links=True)
    few = cpu_seconds(partial(show_links, case))
    print(f"{name}: {accounts:,} accounts and {case.links.count()} links in {whole:.2f} CPU s; 100 again in {few:.2f}")
    client = Client(SERVER_NAME="localhost")
    client.force_login(case.owner)
    escrow = case.identifiers.get(value="hold@board.example").pk
    lists = {page: reverse(page, args=[case.pk]) for page in ("links", "graph", "accounts", "identifiers")}
    urls = [
        *lists.values(),
        case.links.earliest("pk").url,
        f"{lists['graph']}?open=i{escrow}",
        f"{lists['accounts']}?q=ab",
        f"{lists['identifiers']}?q=ab",
        f"{lists['identifiers']}?kind=url",
        reverse("identifier", args=[escrow]),
        reverse("identifier", args=[escrow]) + "?page=999999",
    ]
    for url in urls:
        assert client.get(url).status_code == 200, url
        print(f"  {1000 * min(cpu_seconds(partial(client.get, url)) for _ in range(3)):4.0f} ms  {url}", flush=True)


if __name__ == "__main__":
    with installation() as scratch:
        os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
        django.setup()
        for size in map(int, sys.argv[1:] or (5000, 50_000)):
            run("ingest", generate(scratch / f"{size}.csv", size), "--case", f"{size:,} posts")
            measure(f"{size:,} posts")
