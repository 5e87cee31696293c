"""The one pass over an upload's files, which spools their rows and settles how their dates are read."""

import hashlib
import os
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import IO

from dashboard.readers.checking import checked
from dashboard.readers.containers import Found, Walk
from dashboard.readers.dates import DateOrder, zone_named
from dashboard.readers.files import File, Options
from dashboard.readers.members import FAILED, JOINED, READ, SKIPPED, Member, name_sources, unnamed_source
from dashboard.readers.opening import Remembered, as_remembered, open_file
from dashboard.readers.records import Contents, Question, Rejected, Row
from dashboard.readers.spool import write_rows
from extraction.decoding import storable
from extraction.errors import InputError

try:
    from dashboard.readers.databases.table_files import read_table_files
except ImportError:

    def read_table_files(files):
        return None


# By the name of a source.
Recall = Callable[[str], Remembered]
_GLANCE_ROWS, _GLANCE_SECONDS = 20_000, 2.0


class Survey:
    def __init__(
        self, walk: Walk, name: str, options: Options, recall: Recall, spool: IO[bytes], pulse: Callable[[], None]
    ) -> None:
        self.walk, self.name, self.options, self.recall, self.spool = walk, name, options, recall, spool
        self.members: list[Member] = []
        # The pages of one forum settle their dates together.
        self.orders: defaultdict[tuple[str, str], tuple[DateOrder, list[Member]]] = defaultdict(
            lambda: (DateOrder(), [])
        )
        self.deadline = time.monotonic() + _GLANCE_SECONDS
        self.has_text = False
        self.pulse = pulse

    def run(self) -> None:
        tables: list[tuple[Member, File]] = []
        for found in self.walk:
            self.pulse()
            member = self._member(found)
            if not found.path:
                continue
            if self.walk.members > 1 and member.name.lower().endswith((".csv", ".tsv")) and not found.cut:
                tables.append((member, File(self._kept(found.path), member.name, self.options)))
            else:
                self._read(member, File(found.path, member.name, self.options), found.cut)
            if self._out_of_time():
                break
        self._read_tables(tables)
        self._set_aside_strays()
        name_sources([member for member in self.members if member.outcome == READ], self.name)
        self._settle_dates()

    def _out_of_time(self) -> bool:
        late = self.walk.glance and time.monotonic() > self.deadline and len(self.members) < self.walk.members
        self.walk.partial |= late
        return late

    def _member(self, found: Found) -> Member:
        outcome = SKIPPED if found.skipped else FAILED if found.failed else READ
        member = Member(found.name, found.size, outcome=outcome, reason=found.skipped or found.failed)
        is_the_upload = self.walk.given == [(found.path, self.walk.given[0].name)]
        if found.path and not self.walk.glance and not is_the_upload:
            member.sha256 = sha256_of(found.path)
        self.members.append(member)
        return member

    def _kept(self, path: Path) -> Path:
        if path.parent != self.walk.scratch:
            return path
        kept = Path(tempfile.mkdtemp(dir=self.walk.scratch), "table")
        os.link(path, kept)
        return kept

    def _read_tables(self, tables: list[tuple[Member, File]]) -> None:
        """Those of one folder may be the tables of one database."""
        folders: defaultdict[str, list[tuple[Member, File]]] = defaultdict(list)
        for member, file in tables:
            folders[member.name.rpartition("/")[0]].append((member, file))
        for folder in folders.values():
            joined = None
            if len(folder) > 1 and not self.options.columns:
                with suppress(InputError, UnicodeError):  # each will then say for itself what is wrong
                    joined = read_table_files([file for _, file in folder])
            used = [(member, file) for member, file in folder if joined and file in joined[1]]
            if joined:
                # The table of posts is the largest.
                posts, file = max(used, key=lambda pair: pair[0].size)
                posts.format = "csv"
                self._read(posts, file, contents=joined[0])
                for member, _ in used:
                    if member is not posts:
                        member.outcome, member.reason = JOINED, f"It is read as a table beside {posts.name}."
            for member, file in folder:
                if (member, file) in used:
                    continue
                if self.walk.glance and self.has_text and time.monotonic() > self.deadline:
                    member.outcome, self.walk.partial = SKIPPED, True
                else:
                    self._read(member, file)

    def _read(self, member: Member, file: File, cut: bool = False, contents: Contents | None = None) -> None:
        member.start = self.spool.tell()
        try:
            if not contents:
                member.format, contents = open_file(file)
                remembered = self.recall(contents.site or unnamed_source(member, self.name))
                member.format, contents = as_remembered(file, member.format, contents, remembered)
            try:
                write_rows(self.spool, self._rows(member, contents, cut))
            finally:
                _describe(member, contents)
        except InputError as error:
            member.fail(str(error))
        except UnicodeError:
            member.fail(f"The file is not whole {file.encoding} text. Name its encoding, or save it again.")
        except (OSError, Interrupted):
            raise
        except Exception as error:
            if not self.walk.members > 1:
                raise
            member.fail(f"Its reader failed ({type(error).__name__}).")

    def _rows(self, member: Member, contents: Contents, cut: bool) -> Iterator[Row | Rejected]:
        order, alike = self.orders[contents.site or unnamed_source(member, self.name), contents.description]
        alike.append(member)
        rows = _head_of(contents.rows) if cut else contents.rows
        has_text, first_fault = False, None
        for row in islice(rows, _GLANCE_ROWS) if self.walk.glance else rows:
            if isinstance(row, Row):
                row = checked(row, contents.encoding or "text")
            if isinstance(row, Row):
                order.see(row.line, row.date)
                has_text = has_text or bool(row.text.strip())
            else:
                first_fault = first_fault or row
            member.rows += 1
            if not member.rows % 1000:
                self.pulse()
            yield row
        self.walk.partial |= self.walk.glance and member.rows == _GLANCE_ROWS
        self.has_text |= has_text
        # One page of a chat may be all pictures.
        if not has_text and not (self.walk.members > 1 and member.rows and not first_fault):
            cause = f" Line {first_fault.line}: {first_fault.reason}" if first_fault else ""
            raise InputError(f"The file holds no posts.{cause or (' No row has a text.' if member.rows else '')}")

    def _set_aside_strays(self) -> None:
        """A stray text file, which might be a table, must not hold up the export beside it."""
        read = [member for member in self.members if member.outcome == READ]
        for member in read:
            member.questions = [one for one in member.questions if not getattr(self.options, one.option, None)]
        unsure = [member for member in read if any(one.option in ("columns", "format") for one in member.questions)]
        if len(unsure) < len(read):
            for member in unsure:
                member.fail(f"{member.questions[0].why} Import it on its own.")

    def _settle_dates(self) -> None:
        for order, alike in self.orders.values():
            if not (read := [member for member in alike if member.outcome == READ]):
                continue
            remembered = self.recall(read[0].source)
            settled, question = order.settle(remembered.date_order or read[0].date_order)
            if question and not self.options.date_order:
                where = f"{read[0].name}: " if len(read) == 1 < len(self.members) else ""
                read[0].questions.append(Question(question.option, where + question.why))
            stated = next(filter(None, (member.time_zone for member in read)), "")
            for member in read:
                member.date_order = self.options.date_order or settled
                member.time_zone = self.options.time_zone or member.time_zone or stated or remembered.time_zone
                member.captured = self.options.captured or member.captured


class Interrupted(Exception):
    """The job was cancelled, or another worker took this one for dead and is reading the same file."""


def _head_of(rows: Iterator[Row | Rejected]) -> Iterator[Row | Rejected]:
    """The rows of a file that was cut, less the last, and with no complaint about the cut."""
    with suppress(InputError, UnicodeError):
        last = next(rows, None)
        for row in rows:
            if last:
                yield last
            last = row


def _describe(member: Member, contents: Contents) -> None:
    member.description, member.encoding = storable(contents.description), contents.encoding
    member.site, member.captured, member.date_order = storable(contents.site), contents.captured, contents.date_order
    member.columns, member.mapping = list(contents.columns), dict(contents.mapping)
    member.questions = list(contents.questions)
    with suppress(InputError):  # a zone that nobody knows says nothing
        member.time_zone = contents.time_zone if contents.time_zone and zone_named(contents.time_zone) else ""


def sha256_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
