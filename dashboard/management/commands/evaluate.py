from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from dashboard.management.base import PlainCommand
from extraction.errors import InputError
from extraction.extractor import load_extractor
from extraction.paths import SHIPPED_MODEL
from extraction.training.intervals import score_with_intervals
from extraction.training.labelled import read_complete


class Command(PlainCommand):
    help = "Score a model on JSONL of {id, text, spans}, label by label."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--model", type=Path, default=SHIPPED_MODEL, metavar="DIR")
        parser.add_argument("--lang", help='score only the posts whose "lang" is this')
        parser.add_argument("--seed", type=int, default=0, metavar="N", help="for the bootstrap intervals")
        parser.add_argument("--json", action="store_true", dest="as_json")

    def handle(self, file: Path, model: Path, lang: str | None, seed: int, as_json: bool, **_: Any) -> None:
        posts = [post for post in read_complete(file, self.report) if lang in (None, post.fields.get("lang"))]
        if not posts:
            raise InputError(f'No post in {file} has the "lang" {lang!r}.')
        found = load_extractor(model).read_raw([post.text for post in posts])
        groups = [post.example().group for post in posts]
        scores = score_with_intervals([post.spans for post in posts], found, groups, seed)
        if as_json:
            self.print_json(scores.as_json())
        else:
            self.stdout.write(scores.table())
