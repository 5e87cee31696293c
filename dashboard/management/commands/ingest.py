from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from dashboard.cases import administrators_case, own_case
from dashboard.importing.accepting import accept_upload
from dashboard.importing.choices import checked_choices, options_of, recall_in
from dashboard.importing.report import file_counts
from dashboard.installation import administrator
from dashboard.jobs.inline import run_to_the_end
from dashboard.management.base import CAPTURE_ADVICE, PlainCommand, add_import_options, given_columns
from dashboard.management.refusals import fail_for, refused_among
from dashboard.models import Upload
from dashboard.readers.containers import files_under
from dashboard.readers.export import examine
from dashboard.readers.members import FAILED
from dashboard.server.options import add_processes_option

_FAULTS_SHOWN = 20
# Each further process loads a model of its own, which a smaller import does not repay.
_LARGE_ROWS = 25_000


class Command(PlainCommand):
    help = "Import files, folders or archives into a case, extract their attributes and build the profiles."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
        parser.add_argument("--case", required=True, metavar="NAME", help="created if it does not exist")
        parser.add_argument(
            "--source", default="", metavar="NAME", help="the forum; by default the site that a file names, or its stem"
        )
        add_import_options(parser)
        add_processes_option(parser, f"share an import of {_LARGE_ROWS:,} rows or more")

    def handle(self, files: list[Path], case: str, column: list[str], processes: int, **flags: Any) -> None:
        # Everything is checked before anything is stored.
        choices = checked_choices(flags | {"columns": given_columns(column)})
        source, target = choices.get("source", ""), administrators_case(case)
        export = examine(files_under(files), options_of(choices), recall_in(target, source)).settled()
        target = target or own_case(administrator(), case)
        job = accept_upload(target, administrator(), export, export.name, source)
        is_large, refused = export.rows >= _LARGE_ROWS, refused_among(files, export)
        del export  # and with it its scratch files
        run_to_the_end(job, self.report, processes if is_large else 1)
        upload = Upload.objects.get(job=job)
        self._report_faults(upload)
        self.stdout.write(f"{upload.name}: {upload.rows:,} rows: {upload.summary}")
        if counts := file_counts(upload):
            self.stdout.write(f"{upload.name}: {counts}")
        self.stdout.write(f"{target.name}: {target.providers.count():,} providers")
        fail_for(refused)

    def _report_faults(self, upload: Upload) -> None:
        names = dict(upload.files.values_list("number", "name"))
        for rejection in upload.rejections.order_by("pk")[:_FAULTS_SHOWN]:
            where = f"{names[rejection.member]}: " if len(names) > 1 else ""
            self.report(f"{where}Line {rejection.line} is rejected. {rejection.reason}")
        failed = upload.files.filter(outcome=FAILED).order_by("number")
        for member in failed[:_FAULTS_SHOWN]:
            self.report(f"{member.name} is left out. {member.reason}")
        if max(upload.rejected, failed.count()) > _FAULTS_SHOWN:
            self.report("The import's report, on the case's Uploads page, lists them all.")
        if upload.relative:
            self.report(CAPTURE_ADVICE)
