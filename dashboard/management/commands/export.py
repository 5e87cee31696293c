import shutil
import sys
from argparse import ArgumentParser
from contextlib import nullcontext
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any

from django.conf import settings

from dashboard.cases import existing_case
from dashboard.exports.formats import DEFAULT_TABLE, FORMATS, write_export
from dashboard.exports.tables import TABLES
from dashboard.management.base import PlainCommand
from dashboard.models import Case, Provider
from extraction.errors import InputError


class Command(PlainCommand):
    help = "Print a case's providers with their evidence, or one provider's dossier."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("--case", required=True, metavar="NAME")
        add("--format", default="json", choices=FORMATS)
        add("--table", default=DEFAULT_TABLE, choices=TABLES, help="which one a CSV holds")
        add("--provider", metavar="NAME", help="only the provider with an account of this name")
        add("--source", metavar="NAME", help="that account's forum, where several have the name")
        add("--out", type=Path, metavar="FILE", help="instead of stdout")

    def handle(
        self, case: str, format: str, table: str, provider: str | None, source: str | None, out: Path | None, **_: Any
    ) -> None:
        exported = existing_case(case)
        only = _provider(exported, provider, source) if provider else None
        if format == "xlsx" and not out and self.stdout.isatty():
            raise InputError("A workbook cannot be shown in a terminal. Add --out FILE.")
        # So that a failure leaves no half of an export, and an earlier file as it was.
        with TemporaryFile(dir=settings.HOSTSCOPE_HOME) as file:
            write_export(exported, None, format, file, only, table)
            file.seek(0)
            with out.open("wb") if out else nullcontext(sys.stdout.buffer) as target:
                shutil.copyfileobj(file, target)


def _provider(case: Case, name: str, source: str | None) -> Provider:
    accounts = case.accounts.filter(name=name, provider__isnull=False).select_related("source", "provider")
    found = {account.source.name: account.provider for account in accounts if source in (None, account.source.name)}
    providers = set(filter(None, found.values()))
    if len(providers) > 1:
        raise InputError(f"Providers on {' and '.join(sorted(found))} are named {name!r}. Choose one with --source.")
    if not providers:
        raise InputError(f"No provider in {case.name!r} has an account named {name!r}.")
    return providers.pop()
