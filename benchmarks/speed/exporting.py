"""The downloads of a case and of its largest provider. `benchmarks.exports` has the other formats."""

from pathlib import Path

from benchmarks.common import run
from benchmarks.speed.timing import Timings, owners_client
from dashboard.models import Case


def measure(case: Case, scratch: Path) -> None:
    client, timings = owners_client(case), Timings()
    largest = case.accounts.exclude(provider=None).latest("post_count").provider_id
    for name, address in {
        "the case as CSV, by API": f"/api/cases/{case.pk}/export/?format=csv",
        "a provider as JSON, by API": f"/api/providers/{largest}/export/",
        "corrections": f"/cases/{case.pk}/corrections/export/",
    }.items():
        with timings.of(name):
            (response := client.get(address)).getvalue()
        if response.status_code >= 400:
            raise SystemExit(f"{address} answered {response.status_code}")
    timings.print()
    done = run("export", "--case", case.name)
    print(f"export: {done.seconds:.1f} s, {done.megabytes:.0f} MB at most, {len(done.output) / 1e6:.0f} MB of JSON")
