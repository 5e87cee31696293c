"""From a row as its file spells it to a record that can be stored."""

import re
from datetime import UTC, datetime, tzinfo

from dashboard.readers.dates import DAY_FIRST, is_date, read_date
from dashboard.readers.members import Member
from dashboard.readers.records import PostRecord, Rejected, Row, excerpt_of, reject
from extraction.decoding import UNDECODED, has_surrogates, storable
from extraction.jsonl import LONGEST_TEXT

_LONGEST = {
    "post_id": 200,
    "thread_id": 500,
    "author": 200,
    "thread_title": 2000,
    "text": LONGEST_TEXT,
    "translation": 2 * LONGEST_TEXT,
}
# A row of these is a post only by what it holds. Elsewhere its place shows it.
_TABLES = ("csv", "workbook", "parquet")
_MOST_FACTS, _LONGEST_FACT = 100, 2000
# "2.0" may be a nickname, but "528290057.0" is a user's id.
_LONGEST_NUMBER_AS_NAME = 4
_RESPELT = re.compile(
    r'(?P<digits>\d+|\d{1,3}(?:[,\s]\d{3})+)(?:\.0)?|="(?P<formula>\d+)"'
    r"|(?P<lead>\d)[.,](?P<rest>\d+)[Ee]\+(?P<power>\d\d?)"
)


def checked(row: Row, encoding: str, format: str) -> Row | Rejected:
    for field, longest in _LONGEST.items():
        cell = getattr(row, field)
        if len(cell) > longest:
            return _rejected(row, f"Its {field} is longer than {longest:,} characters.", cell)
        if not cell.isascii() and has_surrogates(cell) and UNDECODED.search(cell):
            return _rejected(row, f"Its {field} is not valid {encoding}. Import again with the right encoding.", cell)
    if not (row.author.strip() or row.text.strip() or (format not in _TABLES and _is_placed(row))):
        return _rejected(row, "It has neither a text nor an author.", ", ".join(filter(None, row[1:7])))
    return row


def _is_placed(row: Row) -> bool:
    """A picture by someone whose name is withheld is a post."""
    return bool(row.post_id or row.thread_id or row.thread_title) and is_date(row.date)


def _rejected(row: Row, reason: str, content: str) -> Rejected:
    return reject(row.line, reason, content)._replace(cells=tuple(map(excerpt_of, row[1:7])))


def post_record(row: Row, member: Member, number: int, zone: tzinfo) -> PostRecord:
    post_id, thread_id, title, author = (storable(cell).strip() for cell in row[1:5])
    captured = _aware(row.captured or member.captured)
    return PostRecord(
        row.line,
        _id(post_id),
        _id(thread_id),
        title,
        user_id if len(user_id := _id(author)) > _LONGEST_NUMBER_AS_NAME else author,
        read_date(row.date, member.date_order or DAY_FIRST, zone, captured),
        storable(row.text) if row.text.strip() else "",
        row.translation and storable(row.translation).strip(),
        row.facts and tuple((storable(name), storable(fact[:_LONGEST_FACT])) for name, fact in row.facts[:_MOST_FACTS]),
        row.opens,
        row.site or member.source,
        number,
        captured,
        row.date,
    )


def _aware(date: datetime | None) -> datetime | None:
    return date.replace(tzinfo=UTC) if date and not date.tzinfo else date


def _id(written: str) -> str:
    """A spreadsheet or pandas may write the id 1700 as 1700.0, 1,700, 1.700E+03 or ="1700" (a formula)."""
    if written.isdecimal() or not (number := _RESPELT.fullmatch(written)):
        return written
    if number["power"]:  # with fewer digits than that, it has been rounded
        return number["lead"] + number["rest"] if len(number["rest"]) == int(number["power"]) else written
    return re.sub(r"\D", "", number["digits"] or number["formula"])
