"""Times selector checks, reference lists and a long timeline, on a case of 500,000 generated identifiers.

`python -m benchmarks.watching`
"""

import csv
import gzip
import random
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from ipaddress import IPv4Address
from pathlib import Path

import django

from benchmarks.common import installation, run

_IDENTIFIERS, _SELECTORS, _ROUTES, _POSTS = 500_000, 5_000, 600_000, 3_000
_ADVERT = """Предлагаем абузоустойчивые VPS и выделенные серверы в Молдове и Нидерландах.
2 vCPU, 4 GB RAM, 50 GB SSD - {price}$ в месяц
Разрешено: сканирование, брут.\nЗапрещено: спам, фишинг.
Оплата: Bitcoin, Monero\nICQ: 700-100-200\nJabber: sales@kedr.example\nТестовый IP: 203.0.113.57"""


def write_thread(path: Path) -> Path:
    """One seller: every tenth post reposts the advert, and the rest are bumps and replies."""
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["post_id", "thread_id", "thread_title", "author", "date", "text"])
        for number in range(_POSTS):
            reply = "ап" if number % 2 else f"Заказ {number} выполнен, сервер в Молдове выдан. Пишите в ICQ 700100200"
            text = reply if number % 10 else _ADVERT.format(price=30 + number // 100)
            date = datetime(2015, 1, 1, tzinfo=UTC) + timedelta(days=number)
            writer.writerow([number + 1, 1, "Абузоустойчивые VPS", "kedr", date.isoformat(), text])
    return path


def generated(number: int) -> tuple[str, str]:
    address, host = IPv4Address(number * 3967 + (11 << 24)), f"site{number // 50}.example"
    return [
        ("ip", str(address)),
        ("domain", f"n{number}.{host}"),
        ("url", f"https://{host}/{number}"),
        ("email", f"user{number}@{host}"),
        ("icq", str(100_000_000 + number)) if number % 100 < 95 else ("cidr", f"{IPv4Address(int(address) & ~255)}/24"),
    ][number % 5]


@contextmanager
def timed(what: str) -> Iterator[None]:
    started, cpu = time.perf_counter(), time.process_time()
    yield
    print(f"{what:52}{time.perf_counter() - started:8.2f}{time.process_time() - cpu:8.2f}")


def measure(scratch: Path) -> None:
    from django.db import transaction
    from django.test import Client

    from dashboard.bulk import batches, insert_rows
    from dashboard.models import Case, Identifier
    from dashboard.profiles import profile_accounts
    from dashboard.watching.matching import place_identifiers

    case, client = Case.objects.get(), Client(SERVER_NAME="localhost")
    client.force_login(case.owner)
    provider = case.providers.get()
    print(f"{'':52}{'seconds':>8}{'CPU':>8}")
    case.accounts.update(needs_profile=True)
    with timed(f"profile and changes of a seller of {_POSTS:,} posts"):
        profile_accounts(case, [provider.accounts.get().pk])
    client.get(f"/providers/{provider.pk}/timeline/")
    for query in ("?page=50", "?changes"):
        with timed(f"timeline{query}"):
            assert client.get(f"/providers/{provider.pk}/timeline/{query}").status_code == 200
    for batch in batches(enumerate(map(generated, range(_IDENTIFIERS))), 50_000):
        with transaction.atomic():
            insert_rows([Identifier(case_id=case.pk, key=str(n), kind=kind, value=value) for n, (kind, value) in batch])
    with timed(f"indexing {_IDENTIFIERS:,} identifiers"):
        place_identifiers(case)

    chosen = random.Random(1).sample(range(2 * _IDENTIFIERS), _SELECTORS)
    selectors = [generated(number)[1] if number % 7 else f"site{number // 50}[.]example" for number in chosen]
    for what, more in (("checking", {}), ("downloading", {"download": ""})):
        with timed(f"{what} {_SELECTORS:,} selectors"):
            answer = client.post(f"/cases/{case.pk}/selectors/", {"selectors": "\n".join(selectors), **more})
            assert b"user" in answer.getvalue()

    firsts = [(11 << 24) + number * 4096 for number in range(_ROUTES)]
    routes = "".join(f"{IPv4Address(at)}\t{IPv4Address(at + 4095)}\t{at % 60_001 + 1}\tNL\tEXAMPLE\n" for at in firsts)
    (scratch / "routes.gz").write_bytes(gzip.compress(routes.encode(), 1))
    (scratch / "drop.txt").write_text("".join(f"{IPv4Address(at)}/20 ; SBL{at}\n" for at in firsts[::400]))
    for name, what in (("drop.txt", f"{_ROUTES // 400:,} DROP ranges"), ("routes.gz", f"{_ROUTES:,} routes")):
        with (scratch / name).open("rb") as file, timed(f"loading and comparing {what}"):
            client.post(f"/cases/{case.pk}/lists/", {"files": file})
    table = case.reference_lists.get(is_routing=True)
    for url in (f"/cases/{case.pk}/lists/", f"/cases/{case.pk}/lists/?list={table.pk}", f"/providers/{provider.pk}/"):
        with timed(url):
            assert client.get(url).status_code == 200


if __name__ == "__main__":
    with installation() as folder:
        run("ingest", write_thread(folder / "thread.csv"), "--case", "Watching")
        django.setup()
        measure(folder)
