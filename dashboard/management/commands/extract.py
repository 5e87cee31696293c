from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from dashboard.bulk import batches
from dashboard.management.base import PlainCommand
from extraction.extractor import load_extractor
from extraction.jsonl import read_texts
from extraction.paths import SHIPPED_MODEL


class Command(PlainCommand):
    help = "Read JSONL of {id, text} and print JSONL of {id, spans}. Offsets index each text as given."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--model", type=Path, default=SHIPPED_MODEL, metavar="DIR")

    def handle(self, file: Path, model: Path, **_: Any) -> None:
        extractor = load_extractor(model)
        for records in batches((record for _, record in read_texts(file)), 100):
            for record, spans in zip(records, extractor.read_raw([record["text"] for record in records]), strict=True):
                self.print_json({"id": record["id"], "spans": [span.as_json() for span in spans]})
