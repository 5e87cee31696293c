import os
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from dashboard.comparison_report import render_report
from dashboard.management.base import PlainCommand, add_training_options
from extraction.errors import InputError
from extraction.taggers.base import Training
from extraction.taggers.reading import NO_STEP, PREPROCESSING, SEQUENCES, steps_of
from extraction.taggers.registry import TAGGER_NAMES
from extraction.training.comparing import Comparison
from extraction.training.labelled import read_complete
from extraction.training.standings import summarise, summary_table
from extraction.training.variants import ENSEMBLE, QUICK_TAGGERS, plan_variants
from extraction.training.vectors import load_vectors

_TRAINING_OPTIONS = ("epochs", "vectors", "encoder", "dictionaries", "recall_bias")


class Command(PlainCommand):
    help = "Cross-validate taggers on the same folds, and write an HTML report."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("--data", nargs="+", required=True, type=Path, metavar="FILE")
        add("--out", required=True, type=Path, metavar="REPORT.html")
        add("--tagger", nargs="+", action="extend", choices=TAGGER_NAMES, help=f"default: {' '.join(QUICK_TAGGERS)}")
        add("--folds", type=int, default=5, metavar="N")
        add("--split", choices=["seller", "random"], default="seller")
        add("--sequence", nargs="+", action="extend", default=[], choices=SEQUENCES, help="one variant for each")
        add(
            "--preprocess",
            nargs="+",
            action="append",
            default=[],
            choices=[*PREPROCESSING, NO_STEP],
            help="the steps of one variant; repeat it for more",
        )
        add_training_options(parser)
        add("--no-curve", action="store_false", dest="curve", help="leave out the learning curve")
        add("--json", action="store_true", dest="as_json")

    def handle(self, data: list[Path], out: Path, seed: int, **options: Any) -> None:
        files = list({file.resolve(): file for file in data}.values())
        _check_paths(out, files, [options["vectors"], options["dictionaries"]])
        taggers = options["tagger"] or QUICK_TAGGERS
        training = Training(seed, report=self.report, **{name: options[name] for name in _TRAINING_OPTIONS})
        variants = plan_variants(taggers, training, options["sequence"], list(map(steps_of, options["preprocess"])))
        if training.vectors:
            load_vectors(training.vectors)  # so that bad ones are refused before the variants without them train
        posts = [post for file in files for post in read_complete(file, self.report)]
        comparison = Comparison(posts, options["folds"], options["split"] == "seller", seed)
        comparison.cross_validate(variants)
        if options["curve"]:
            comparison.add_curves(variants)
        if ENSEMBLE in taggers:
            self.report(f"{ENSEMBLE}: choosing for each fold")
            comparison.add_ensemble()
        summary = summarise(comparison, files, _in_words(options))
        out.write_text(render_report(comparison, summary), encoding="utf-8", errors="replace")
        self.report(f"Wrote the report to {out}")
        if options["as_json"]:
            self.print_json(summary)
        else:
            self.stdout.write(summary_table(summary))


def _check_paths(out: Path, files: list[Path], folders: list[Path | None]) -> None:
    if out.is_dir() or not out.parent.is_dir() or not os.access(out if out.exists() else out.parent, os.W_OK):
        raise InputError(f"The report cannot be written to {out}. Name a file in a folder that you may write to.")
    if out.exists() and any(map(out.samefile, files)):
        raise InputError(f"The report would overwrite the data in {out}. Name another file.")
    for folder in folders:
        if folder and not folder.is_dir():
            raise InputError(f"{folder} is not a folder.")


def _in_words(options: dict[str, Any]) -> dict[str, str]:
    given = {name: str(options[name]) for name in _TRAINING_OPTIONS if options[name] is not None}
    given["sequence"] = ", ".join(options["sequence"])
    given["preprocess"] = ", ".join(map("+".join, options["preprocess"]))
    return {name: words for name, words in given.items() if words}
