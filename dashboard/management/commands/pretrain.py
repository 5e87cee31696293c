from argparse import ArgumentParser
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import Any

from dashboard.cases import existing_case
from dashboard.installation import prepare
from dashboard.management.base import PlainCommand, add_reading_options
from dashboard.readers.export import survey
from dashboard.readers.records import PostRecord
from extraction.errors import InputError
from extraction.taggers.base import Training
from extraction.text.markup import clean
from extraction.training.vectors import pretrain, save_vectors


class Command(PlainCommand):
    help = "Learn word and character vectors from unlabelled posts, for `train --vectors`."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--data", nargs="+", default=[], type=Path, metavar="FILE", help="exports, or JSONL of texts"
        )
        parser.add_argument("--case", metavar="NAME")
        parser.add_argument("--out", required=True, type=Path, metavar="DIR")
        parser.add_argument("--epochs", type=int, metavar="N", help="passes over the posts")
        parser.add_argument("--seed", type=int, default=0, metavar="N")
        add_reading_options(parser)

    def handle(
        self, data: list[Path], case: str | None, out: Path, epochs: int | None, seed: int, **options: Any
    ) -> None:
        if not data and not case:
            raise InputError("Name the posts to learn from, with --data or --case.")
        training = Training(seed, epochs, self.report)
        sources = [_of_case(case)] if case else []
        for file in data:
            records = survey(file, file.name, options["encoding"], options["date_order"]).records()
            sources.append(clean(record.body).text for record in records if isinstance(record, PostRecord))
        out.mkdir(parents=True, exist_ok=True)
        save_vectors(pretrain(chain(*sources), training), out)
        self.stdout.write(f"Wrote the vectors to {out}")


def _of_case(name: str) -> Iterator[str]:
    prepare()
    posts = existing_case(name).posts.filter(superseded=False).only("case", "raw", "cleaned")
    return (post.text for post in posts.order_by("pk").iterator())
