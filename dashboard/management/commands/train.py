from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from dashboard.management.base import PlainCommand
from extraction.taggers.base import Training
from extraction.taggers.registry import TAGGER_NAMES
from extraction.taggers.store import check_destination, save_model
from extraction.training.labelled import read_labelled
from extraction.training.train import train


class Command(PlainCommand):
    help = "Improve the shipped model with JSONL of {id, text, spans}, or fit one tagger on it alone."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--data", nargs="+", required=True, type=Path, metavar="FILE")
        parser.add_argument("--out", required=True, type=Path, metavar="DIR")
        parser.add_argument("--tagger", choices=TAGGER_NAMES)
        parser.add_argument("--epochs", type=int, metavar="N", help="passes over the data")
        parser.add_argument("--seed", type=int, default=0, metavar="N")

    def handle(self, data: list[Path], out: Path, tagger: str | None, epochs: int | None, seed: int, **_: Any) -> None:
        check_destination(out)
        examples = [post.example() for file in data for post in read_labelled(file)]
        save_model(train(examples, tagger, Training(seed, epochs, self.report)), out)
        self.stdout.write(f"Wrote the model to {out}")
