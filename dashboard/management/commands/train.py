from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from dashboard.management.base import PlainCommand, add_training_options
from extraction.taggers.base import OPTIONS, Training
from extraction.taggers.ensemble import EnsembleTagger
from extraction.taggers.reading import NO_STEP, PREPROCESSING, SEQUENCES, steps_of
from extraction.taggers.registry import TAGGER_NAMES
from extraction.taggers.store import check_destination, save_model
from extraction.training.labelled import read_labelled
from extraction.training.train import train


class Command(PlainCommand):
    help = "Improve the shipped model with labelled posts, or fit one tagger on them alone."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("--data", nargs="+", required=True, type=Path, metavar="FILE", help="JSONL, CoNLL, doccano or Label Studio")
        add("--out", required=True, type=Path, metavar="DIR")
        add("--tagger", choices=TAGGER_NAMES)
        add("--sequence", choices=SEQUENCES)
        add("--preprocess", nargs="+", choices=[*PREPROCESSING, NO_STEP])
        members = [name for name in TAGGER_NAMES if name != EnsembleTagger.name]
        add(
            "--members", nargs="+", choices=members, metavar="NAME", help="the taggers that an ensemble may choose from"
        )
        add_training_options(parser)

    def handle(self, data: list[Path], out: Path, tagger: str | None, seed: int, **options: Any) -> None:
        check_destination(out)
        options["preprocess"] = options["preprocess"] and steps_of(options["preprocess"])
        training = Training(seed, options["epochs"], self.report, **{name: options[name] for name in OPTIONS})
        examples = [post.example() for file in data for post in read_labelled(file)]
        save_model(train(examples, tagger, training), out)
        self.stdout.write(f"Wrote the model to {out}")
