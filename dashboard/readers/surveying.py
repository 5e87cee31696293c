"""The one pass over an upload's files, which spools their rows."""

import os
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import IO

from dashboard.errors import Interrupted
from dashboard.readers.checking import checked
from dashboard.readers.containers import Found, Walk, sha256_of
from dashboard.readers.databases.reader import read_dump_files
from dashboard.readers.files import File, Options
from dashboard.readers.lookup import Lookup
from dashboard.readers.members import FAILED, JOINED, READ, SKIPPED, Member, name_sources, stem_of, unnamed_source
from dashboard.readers.opening import Recall, Remembered, as_remembered, open_file
from dashboard.readers.records import Contents, Rejected, Row
from dashboard.readers.settling import Alike, set_aside_strays
from dashboard.readers.spool import write_rows
from extraction.errors import InputError

_GLANCE_ROWS, _GLANCE_SECONDS = 20_000, 2.0


class Survey:
    def __init__(
        self, walk: Walk, name: str, options: Options, recall: Recall, spool: IO[bytes], pulse: Callable[[], None]
    ) -> None:
        self.walk, self.name, self.options, self.recall, self.spool = walk, name, options, recall, spool
        self.pulse, self.deadline = pulse, time.monotonic() + _GLANCE_SECONDS
        self.members: list[Member] = []
        self.alike: defaultdict[tuple[str, str], Alike] = defaultdict(Alike)
        self.has_text = False

    def run(self) -> None:
        with Lookup(1) as notes:
            self._read_all(notes)
        set_aside_strays(self.members, self.options)
        name_sources([one for one in self.members if one.outcome == READ], self.name, len(self.walk.given) == 1)
        for alike in self.alike.values():
            alike.settle_dates(self.options, self.recall, not self.walk.partial, self.name)

    def _read_all(self, notes: Lookup) -> None:
        tables: defaultdict[tuple[str, bool], list[tuple[Member, File]]] = defaultdict(list)
        for found in self.walk:
            self.pulse()
            member = self._member(found)
            if found.path and self.walk.members > 1 and member.name.lower().endswith((".csv", ".tsv", ".sql")):
                kept = File(self._kept(found.path), member.name, self.options, found.cut)
                tables[member.folder, member.name.lower().endswith(".sql")].append((member, kept))
            elif found.path:
                self._read(member, File(found.path, member.name, self.options, found.cut, notes))
            if len(self.members) < self.walk.members and self._out_of_time():
                break
        for (_, are_dumps), folder in tables.items():
            for member, file in self._unjoined(folder, are_dumps):
                if self.has_text and self._out_of_time():
                    self.members.remove(member)
                else:
                    self._read(member, file)

    def _out_of_time(self) -> bool:
        late = self.walk.glance and time.monotonic() > self.deadline
        self.walk.partial |= late
        return late

    def _member(self, found: Found) -> Member:
        outcome = SKIPPED if found.skipped else FAILED if found.failed else READ
        member = Member(found.name, found.size, outcome=outcome, reason=found.skipped or found.failed, cut=found.cut)
        is_the_upload = len(self.walk.given) == 1 and found.path == self.walk.given[0].path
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

    def _unjoined(self, tables: list[tuple[Member, File]], are_dumps: bool) -> list[tuple[Member, File]]:
        """Reads those of a folder's tables that are one database, and returns the others."""
        from dashboard.readers.databases.table_files import read_table_files  # only containers need it

        joined = None
        if len(tables) > 1 and not self.options.columns:
            with suppress(InputError, UnicodeError):  # each will then say for itself what is wrong
                joined = (read_dump_files if are_dumps else read_table_files)([file for _, file in tables])
        if not joined:
            return tables
        # The table of posts is the largest.
        (posts, file), *others = sorted((one for one in tables if one[1] in joined[1]), key=lambda one: -one[0].size)
        self._read(posts, file, joined[0])
        for member, _ in others:
            member.outcome, member.reason = JOINED, f"It is read as a table beside {posts.name}."
        return [one for one in tables if one[1] not in joined[1]]

    def _read(self, member: Member, file: File, contents: Contents | None = None) -> None:
        member.start = self.spool.tell()
        try:
            if not contents:
                member.format, contents = open_file(file)
                remembered = self.recall(contents.site or unnamed_source(member, self.name))
                if remembered == Remembered() and not contents.site and self.walk.members == 1:
                    remembered = self.recall(stem_of(self.name))
                member.format, contents = as_remembered(file, member.format, contents, remembered)
            try:
                write_rows(self.spool, self._rows(member, contents))
            finally:
                member.describe(contents)
        except InputError as error:
            member.fail(str(error))
        except UnicodeError:
            member.fail(f"The file is not whole {file.encoding} text. Name its encoding, or save it again.")
        except (OSError, Interrupted):
            raise
        except Exception as error:
            if self.walk.members == 1:
                raise
            member.fail(f"Its reader failed ({type(error).__name__}).")

    def _rows(self, member: Member, contents: Contents) -> Iterator[Row | Rejected]:
        alike = self.alike[contents.site or unnamed_source(member, self.name), contents.description]
        alike.members.append(member)
        rows = _head_of(contents.rows) if member.cut else contents.rows
        has_text, first_fault = False, None
        for row in islice(rows, _GLANCE_ROWS) if self.walk.glance else rows:
            if isinstance(row, Row):
                row = checked(row, contents.encoding or "text", member.format)
            if isinstance(row, Row):
                alike.order.see(row.line, row.date)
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
        if not has_text and (self.walk.members == 1 or first_fault or not member.rows):
            cause = f" Line {first_fault.line}: {first_fault.reason}" if first_fault else ""
            raise InputError(f"The file holds no posts.{cause or (' No row has a text.' if member.rows else '')}")


def _head_of(rows: Iterator[Row | Rejected]) -> Iterator[Row | Rejected]:
    """The rows of a file that was cut, less the last, and with no complaint about the cut."""
    with suppress(InputError, UnicodeError):
        last = next(rows, None)
        for row in rows:
            if last:
                yield last
            last = row
