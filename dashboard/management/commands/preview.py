from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from dashboard.importing.choices import checked_choices, options_of
from dashboard.importing.findings import lacks_capture_date, printed_post
from dashboard.management.base import CAPTURE_ADVICE, PlainCommand, add_import_options, given_columns
from dashboard.management.refusals import fail_for, refused_among
from dashboard.readers.containers import files_under
from dashboard.readers.export import examine
from dashboard.readers.members import FAILED
from dashboard.readers.records import Rejected


class Command(PlainCommand):
    help = "Print the posts that files, folders or archives would import, as JSONL. Nothing is stored."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
        add_import_options(parser)

    def handle(self, files: list[Path], column: list[str], **flags: Any) -> None:
        options = options_of(checked_choices(flags | {"columns": given_columns(column)}))
        export = examine(files_under(files), options).settled()
        several, relative = len(export.members) > 1, False
        first_seen_in: dict[int, int] = {}
        for record in export.records():
            if isinstance(record, Rejected):
                where = f"{export.members[record.member].name}: " if several else ""
                self.report(f"{where}Line {record.line} is rejected. {record.reason}")
            # Pages overlap, and some forums repeat a thread's first post on each.
            elif not several or record.member == first_seen_in.setdefault(
                hash((record.source, *record[1:7])), record.member
            ):
                relative = relative or lacks_capture_date(record)
                self.print_json(printed_post(record))
        for member in export.members:
            if member.outcome == FAILED:
                self.report(f"{member.name} is left out. {member.reason}")
        if relative:
            self.report(CAPTURE_ADVICE)
        fail_for(refused_among(files, export))
