from argparse import ArgumentParser
from typing import Any

from dashboard.cases import existing_case
from dashboard.importing.undoing import undo_import
from dashboard.installation import administrator
from dashboard.jobs.inline import run_to_the_end
from dashboard.management.base import PlainCommand
from extraction.errors import InputError


class Command(PlainCommand):
    help = "Take an import's posts out of a case again, and rebuild the profiles."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("upload", metavar="UPLOAD", help="the file's name, or the upload's number")
        parser.add_argument("--case", required=True, metavar="NAME")

    def handle(self, upload: str, case: str, **_: Any) -> None:
        target = existing_case(case)
        uploads = list(target.uploads.order_by("pk"))
        found = [one for one in uploads if upload in (one.name, str(one.pk))]
        if len(found) != 1:
            listed = ", ".join(f"{one.pk} ({one.name})" for one in found or uploads[-20:]) or "none"
            raise InputError(f"{upload!r} names {len(found)} of the case's uploads. Give a number: {listed}.")
        if job := undo_import(found[0], administrator()):
            run_to_the_end(job, lambda caption: None)
        posts = target.posts.filter(superseded=False).count()
        self.stdout.write(
            f"{found[0].name} is undone. {target.name}: {posts:,} posts, {target.providers.count():,} providers"
        )
