from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from dashboard.cases import existing_case
from dashboard.exchange.importing import import_corrections
from dashboard.installation import administrator
from dashboard.jobs.inline import run_to_the_end
from dashboard.management.base import PlainCommand
from extraction.decoding import storable
from extraction.errors import InputError


class Command(PlainCommand):
    help = "Record labelled posts as corrections to the posts of a case that have the same text."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE", help="JSONL, CoNLL, doccano or Label Studio")
        parser.add_argument("--case", required=True, metavar="NAME")
        parser.add_argument("--overrule", action="store_true", help="let the file replace the case's own corrections")

    def handle(self, file: Path, case: str, overrule: bool, **_: Any) -> None:
        name = storable(file.name)
        imported = import_corrections(existing_case(case), administrator(), file, name, overrule)
        for record in imported.left_out:
            self.report(f"{name}, {record.place}: {record.outcome}. {record.reason}")
        if imported.saved and imported.saved.job:
            run_to_the_end(imported.saved.job, self.report)
        if len(imported.left_out) == len(imported.records):
            raise InputError(f"{name}: {imported.summary}")
        self.stdout.write(f"{name}: {imported.summary}")
