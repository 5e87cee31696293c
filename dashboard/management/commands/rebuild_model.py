from argparse import ArgumentParser
from typing import Any

from dashboard.management.base import PlainCommand
from extraction.taggers.base import Training
from extraction.training.shipped import rebuild_judges, rebuild_tagger


class Command(PlainCommand):
    help = "Train the shipped model again from the repository's corpus, and replace it in the checkout."

    def add_arguments(self, parser: ArgumentParser) -> None:
        part = parser.add_mutually_exclusive_group()
        part.add_argument(
            "--new-vectors", action="store_true", help="download the encoders and remake the subword table"
        )
        part.add_argument("--judges-only", action="store_true", help="keep the tagger")

    def handle(self, new_vectors: bool, judges_only: bool, **_: Any) -> None:
        if not judges_only:
            rebuild_tagger(Training(report=self.report), new_vectors)
        self.report("Fitting the judges")
        rebuild_judges()
        self.stdout.write("Rebuilt the shipped model.")
