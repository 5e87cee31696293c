"""Opens an export of any format, in any container, and makes checked post records of its rows."""

import shutil
import tempfile
import weakref
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from datetime import UTC
from pathlib import Path
from typing import Any

from django.conf import settings

from dashboard.readers.checking import post_record
from dashboard.readers.clutter import natural_order
from dashboard.readers.containers import Given, Walk
from dashboard.readers.dates import zone_named
from dashboard.readers.files import Options
from dashboard.readers.limits import PastLimit
from dashboard.readers.members import FAILED, READ, Member, stem_of
from dashboard.readers.opening import Recall, Remembered, check_options
from dashboard.readers.records import PostRecord, Question, Rejected, Row
from dashboard.readers.spool import read_rows
from dashboard.readers.surveying import Survey
from extraction.errors import InputError

SCRATCH_PREFIX = "reading-"
_FLAGS = {"columns": "--column FIELD=NAME", "date_order": "--date-order dmy or mdy"}


@dataclass
class Export:
    """Files that have been read through, with everything settled that storing their posts needs."""

    given: list[Given]
    name: str
    options: Options
    spool: Path
    members: list[Member] = field(default_factory=list)
    # Only the beginning was read.
    partial: bool = False
    # Why it gives no posts.
    problem: str = ""

    @property
    def read(self) -> list[Member]:
        return [member for member in self.members if member.outcome == READ]

    @property
    def rows(self) -> int:
        return sum(member.rows for member in self.read)

    @property
    def questions(self) -> list[Question]:
        """The first about each option."""
        asked = [question for member in self.read for question in member.questions]
        return list({question.option: question for question in reversed(asked)}.values())[::-1]

    def records(self) -> Iterator[PostRecord | Rejected]:
        yield from read_records(self.spool, self.members)  # as a generator, it keeps the export and its spool alive

    def settled(self) -> "Export":
        """Itself, unless it cannot be imported as it is."""
        if self.problem:
            raise InputError(f"{self.name}: {self.problem}")
        if self.questions:
            raise InputError(f"{self.name}: {' '.join(map(_with_flag, self.questions))}")
        return self


def survey(path: Path, name: str, encoding: str = "", date_order: str = "", **options: Any) -> Export:
    """Reads one file through, so that whatever is wrong with it is known before anything is stored."""
    return examine([Given(path, name)], Options(encoding=encoding, date_order=date_order, **options)).settled()


def examine(
    given: list[Given],
    options: Options,
    recall: Recall = lambda source: Remembered(),
    glance: bool = False,
    pulse: Callable[[], None] = lambda: None,
) -> Export:
    """A `glance` ends within seconds, whatever the size. `pulse` is called often, and may raise `Interrupted`."""
    check_options(options)
    scratch = Path(tempfile.mkdtemp(prefix=SCRATCH_PREFIX, dir=settings.FILE_UPLOAD_TEMP_DIR))
    export = Export(given, upload_name([one.name for one in given]), options, scratch / "rows")
    weakref.finalize(export, shutil.rmtree, scratch, ignore_errors=True)
    with export.spool.open("wb") as spool, tempfile.TemporaryDirectory(dir=scratch) as unpacked:
        reading = Survey(Walk(given, Path(unpacked), glance), export.name, options, recall, spool, pulse)
        try:
            reading.run()
        except PastLimit as error:
            export.problem = str(error)
            return export
    export.members = sorted(reading.members, key=lambda member: natural_order(member.name))
    export.partial = reading.walk.partial
    if not (export.read and reading.has_text):
        export.problem = _why_no_posts(export)
    return export


def read_records(spool: Path, members: list[Member]) -> Iterator[PostRecord | Rejected]:
    with spool.open("rb") as file:
        for number, member in enumerate(members):
            if member.outcome == READ:
                zone = zone_named(member.time_zone) if member.time_zone else UTC
                for row in read_rows(file, member.start):
                    yield (
                        post_record(row, member, number, zone) if isinstance(row, Row) else row._replace(member=number)
                    )


def upload_name(names: list[str]) -> str:
    """Several files are kept as one tar."""
    if len(names) == 1:
        return names[0]
    folders = {name.partition("/")[0] for name in names}
    if len(folders) == 1:
        return f"{folders.pop()}.tar"
    return f"{stem_of(min(folders, key=natural_order))} and {len(folders) - 1} more.tar"


def _why_no_posts(export: Export) -> str:
    failed = [member for member in export.members if member.outcome == FAILED]
    if len(export.members) == len(failed) == 1 and stem_of(failed[0].name) == stem_of(export.name):
        return failed[0].reason
    causes = [f"{member.name}: {member.reason}" for member in failed[:1]]
    return " ".join(["Its beginning shows no posts." if export.partial else "No file in it holds posts.", *causes])


def _with_flag(question: Question) -> str:
    flag = _FLAGS.get(question.option, f"--{question.option.replace('_', '-')}")
    return question.why if flag.split()[0] in question.why else f"{question.why} Choose with {flag}."
