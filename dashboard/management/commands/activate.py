from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from dashboard.cases import existing_case
from dashboard.installation import administrator
from dashboard.jobs.inline import run_to_the_end
from dashboard.management.base import PlainCommand
from dashboard.versions.serving import activate, install_model, shipped_model
from extraction.errors import InputError


class Command(PlainCommand):
    help = "Have the dashboard read posts with a trained model, and read the stored ones again."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("model", nargs="?", type=Path, metavar="DIR")
        parser.add_argument("--shipped", action="store_true", help="go back to the shipped model")
        parser.add_argument("--case", metavar="NAME", help="by default every case that has chosen no model of its own")

    def handle(self, model: Path | None, shipped: bool, case: str | None, **_: Any) -> None:
        if bool(model) == shipped:
            raise InputError("Name a model's folder, or give --shipped.")
        target = existing_case(case) if case is not None else None
        version = install_model(model) if model else shipped_model()
        for job in activate(version, target, administrator()):
            run_to_the_end(job, self.report)
        self.stdout.write(f"Model {version.version} reads {target or 'every case without a model of its own'}.")
