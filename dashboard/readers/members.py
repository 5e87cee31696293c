"""What became of each file of an upload, and which source it belongs to."""

import re
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import PurePosixPath

from dashboard.readers.containers import unpacked_name
from dashboard.readers.dates import zone_named
from dashboard.readers.records import Contents, Question
from extraction.decoding import storable
from extraction.errors import InputError

READ, JOINED, SKIPPED, FAILED = "read", "joined", "skipped", "failed"
_PAGES = ("page", "web-archive", "telegram-html")
_NUMBERING = re.compile(r"[\W_]*(?<![^\W_])(?:page|part|chunk|p|стр|страница|часть)[\W_]*\d+\W*$", re.IGNORECASE)


@dataclass
class Member:
    name: str
    size: int
    sha256: str = ""
    outcome: str = READ
    reason: str = ""
    format: str = ""
    description: str = ""
    encoding: str = ""
    # What the file names, and the source of its posts.
    site: str = ""
    source: str = ""
    date_order: str = ""
    time_zone: str = ""
    captured: datetime | None = None
    rows: int = 0
    # Where its rows lie in the spool.
    start: int = 0
    columns: list[str] = field(default_factory=list)
    mapping: dict[str, str] = field(default_factory=dict)
    questions: list[Question] = field(default_factory=list)
    # Only its head was read.
    cut: bool = False

    @property
    def folder(self) -> str:
        return self.name.rpartition("/")[0]

    def describe(self, contents: Contents) -> None:
        self.description, self.encoding = storable(contents.description), contents.encoding
        self.site, self.captured, self.date_order = storable(contents.site), contents.captured, contents.date_order
        self.columns, self.mapping = list(contents.columns), dict(contents.mapping)
        self.questions = list(contents.questions)
        with suppress(InputError):  # a zone that nobody knows says nothing
            self.time_zone = contents.time_zone if contents.time_zone and zone_named(contents.time_zone) else ""

    def fail(self, reason: str) -> None:
        self.outcome, self.reason, self.rows, self.questions = FAILED, reason, 0, []


def stem_of(name: str) -> str:
    while (shorter := unpacked_name(name)) != name:
        name = shorter
    return re.sub(r" and \d+ more$", "", PurePosixPath(name).stem) or name


def unnamed_source(member: Member, upload_name: str) -> str:
    """For a member that names no site. Saved pages in one folder are one forum's, but two tables may be two forums."""
    folder = "/".join(map(unpacked_name, member.folder.split("/")))
    if member.format in _PAGES:
        return folder or stem_of(upload_name)
    stem = _NUMBERING.sub("", stem_of(member.name))
    return "/".join(filter(None, [folder, stem])) or stem_of(upload_name)


def name_sources(members: list[Member], upload_name: str, one_file_given: bool) -> None:
    """Of the members that were read."""
    places: defaultdict[str, defaultdict[str, list[Member]]] = defaultdict(lambda: defaultdict(list))
    for member in members:
        kind = member.description if member.format in _PAGES else ""
        places[unnamed_source(member, upload_name)][kind].append(member)
    for place, kinds in places.items():
        for kind, alike in kinds.items():
            sites = {member.site for member in alike} - {""}
            name = stem_of(upload_name) if one_file_given and len(places) == 1 else place
            name = sites.pop() if len(sites) == 1 else f"{name} ({kind})" if len(kinds) > 1 else name
            for member in alike:
                member.source = member.site or name
