"""The downloads of a case and of its largest provider, and `export` in each format."""

from pathlib import Path

from benchmarks.speed.timing import Timings, owners_client, time_command
from dashboard.exports.formats import FORMATS
from dashboard.models import Case


def measure(case: Case, scratch: Path) -> None:
    client, timings = owners_client(case), Timings()
    largest = case.accounts.exclude(provider=None).latest("post_count")
    for name, address in {
        "the case as CSV, by API": f"/api/cases/{case.pk}/export/?format=csv",
        "a provider as JSON, by API": f"/api/providers/{largest.provider_id}/export/",
        "corrections": f"/cases/{case.pk}/corrections/export/",
    }.items():
        with timings.of(name):
            (response := client.get(address)).getvalue()
        if response.status_code >= 400:
            raise SystemExit(f"{address} answered {response.status_code}")
    timings.print()
    for name in FORMATS:
        only = ["--provider", largest.name, "--source", largest.source.name] if name == "dossier" else []
        time_command(
            f"export as {name}", "export", "--case", case.name, "--format", name, "--out", scratch / name, *only
        )
