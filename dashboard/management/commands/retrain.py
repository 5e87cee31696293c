from argparse import ArgumentParser
from typing import Any

from dashboard.cases import existing_case
from dashboard.installation import administrator
from dashboard.jobs.inline import run_to_the_end
from dashboard.management.base import PlainCommand
from dashboard.models import ModelVersion
from dashboard.retraining.starting import start_retraining
from dashboard.versions.listing import OUTCOMES
from dashboard.versions.serving import active_model


class Command(PlainCommand):
    help = "Improve a case's model with its corrections and verdicts, as the button on its Models page does."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--case", required=True, metavar="NAME")

    def handle(self, case: str, **_: Any) -> None:
        target = existing_case(case)
        job = start_retraining(target, administrator())
        run_to_the_end(job, self.report)
        model = ModelVersion.objects.get(retraining__job=job)
        self.stdout.write(f"Model {model.version}: {OUTCOMES[model.retraining.outcome].lower()}.")
        self.stdout.write("\n".join(model.retraining.reasons))
        active = active_model(target) == model
        self.stdout.write(f"It now reads {target}." if active else "It is not active. The Models page can activate it.")
