from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from dashboard.cases import administrators_case, checked_name, own_case
from dashboard.installation import administrator
from dashboard.jobs.inline import run_to_the_end
from dashboard.management.base import PlainCommand, add_reading_options
from dashboard.models import Upload
from dashboard.readers.export import survey
from dashboard.uploads import accept_upload

_REJECTIONS_SHOWN = 20


class Command(PlainCommand):
    help = "Import files into a case, extract their attributes and build the profiles."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
        parser.add_argument("--case", required=True, metavar="NAME", help="created if it does not exist")
        parser.add_argument("--source", default="", metavar="NAME", help="the forum; by default the file's stem")
        add_reading_options(parser)

    def handle(self, files: list[Path], case: str, source: str, encoding: str, date_order: str, **_: Any) -> None:
        # Everything is checked before anything is stored.
        exports = [survey(file, str(file), encoding, date_order) for file in files]
        source = source and checked_name(source)
        target = administrators_case(case) or own_case(administrator(), case)
        for export in exports:
            job = accept_upload(target, administrator(), export, export.path.name, source)
            run_to_the_end(job, self.report)
            upload = Upload.objects.get(job=job)
            for rejection in upload.rejections.order_by("line")[:_REJECTIONS_SHOWN]:
                self.report(f"Line {rejection.line} is rejected. {rejection.reason}")
            if upload.rejected > _REJECTIONS_SHOWN:
                self.report("The case's Uploads page lists all the rejected rows.")
            self.stdout.write(f"{upload.name}: {upload.rows:,} rows: {upload.summary}")
        self.stdout.write(f"{target.name}: {target.providers.count():,} providers")
