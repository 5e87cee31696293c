"""Dates in the spellings that exports use. One that cannot be read stays unknown, and one without a zone is UTC."""

import re
from datetime import UTC, datetime, timedelta
from functools import cache, lru_cache
from typing import Any

from extraction.errors import InputError

DAY_FIRST, MONTH_FIRST = "dmy", "mdy"
_NUMERIC = re.compile(r"(\d{1,4})([./-]) ?(\d{1,2})\2 ?(\d{1,4})(?!\d)(?: ?г\.?)?[ ,T@-]*(?:(?:at|в) )?(.*)")
_TIME = re.compile(r"(\d{1,2})[:.](\d\d)(?:[:.](\d\d)(?:[.,]\d+)?)? ?(?:([ap])\.?m\.?)? ?(?:z|utc|gmt)?", re.IGNORECASE)
_NUMBER = re.compile(r"\d+(?:[.,]\d+)?")
_SPREADSHEET_EPOCH = datetime(1899, 12, 30, tzinfo=UTC)
# Forums write the epoch or year 1 for "never".
_YEARS = range(1980, 2100)
_LONGEST = 60


class DateOrder:
    """Settles day or month first for a whole column, from the dates that can be read only one way."""

    def __init__(self) -> None:
        self.proofs: dict[str, str] = {}
        self.doubts: dict[bool, str] = {}  # by whether the date has dots

    def see(self, line: int, written: str) -> None:
        match = _NUMERIC.match(written.strip()[:_LONGEST])
        if not match or len(match[1]) > 2:
            return
        first, second, where = int(match[1]), int(match[3]), f"{written.strip()[:_LONGEST]} on line {line}"
        if second <= 12 < first <= 31:
            self.proofs.setdefault(DAY_FIRST, where)
        elif first <= 12 < second <= 31:
            self.proofs.setdefault(MONTH_FIRST, where)
        elif first != second and max(first, second) <= 12:
            self.doubts.setdefault(match[2] == ".", where)

    def settle(self) -> str:
        advice = f"Choose the date order (--date-order {DAY_FIRST} or {MONTH_FIRST})."
        # With dots the day comes first, unless dotted dates themselves show otherwise.
        if True in self.doubts and "." not in self.proofs.get(MONTH_FIRST, "")[:3]:
            self.proofs.setdefault(DAY_FIRST, self.doubts[True])
        if len(self.proofs) > 1:
            day, month = self.proofs[DAY_FIRST], self.proofs[MONTH_FIRST]
            raise InputError(f"The dates put the day first ({day}) and the month first ({month}). {advice}")
        if self.doubts and not self.proofs:
            raise InputError(f"The date {self.doubts[False]} could be day first or month first. {advice}")
        return next(iter(self.proofs), DAY_FIRST)


def read_date(written: str, order: str) -> datetime | None:
    written = " ".join(written.split())
    if not written or len(written) > _LONGEST:
        return None
    try:
        date = _read(written, order)
        if date:
            date = date.astimezone(UTC) if date.tzinfo else date.replace(tzinfo=UTC)
    except (ValueError, OverflowError, OSError):
        return None
    return date if date and date.year in _YEARS else None


def _read(written: str, order: str) -> datetime | None:
    if _NUMBER.fullmatch(written):
        return _from_number(written)
    try:
        return datetime.fromisoformat(written)
    except ValueError:
        pass
    match = _NUMERIC.match(written)
    if not match:
        return _from_words(written) if re.search(r"[^\W\d]{3}", written) else None
    first, second, third = int(match[1]), int(match[3]), int(match[4])
    year, month, day = (
        (first, second, third)
        if first > 31
        else (third, second, first)
        if order == DAY_FIRST
        else (third, first, second)
    )
    date = datetime(year if year > 99 else year + (2000 if year < 80 else 1900), month, day)
    if not match[5]:
        return date
    if not (time := _TIME.fullmatch(match[5])):
        return _from_words(f"{date:%d %B %Y} {match[5]}")  # it names a zone
    hour = int(time[1]) % 12 + 12 * (time[4].lower() == "p") if time[4] else int(time[1])
    return date.replace(hour=hour, minute=int(time[2]), second=int(time[3] or 0))


def _from_number(written: str) -> datetime | None:
    number, digits = float(written.replace(",", ".")), len(re.split("[.,]", written)[0])
    if digits == 5:
        return _SPREADSHEET_EPOCH + timedelta(seconds=round(number * 86400))
    if digits in (8, 14):
        return datetime.strptime(written.ljust(14, "0"), "%Y%m%d%H%M%S")
    return datetime.fromtimestamp(number / 1000 if digits > 11 else number, UTC) if digits > 8 else None


@lru_cache(maxsize=4096)
def _from_words(written: str) -> datetime | None:
    date: datetime | None = _word_parser().get_date_data(written).date_obj
    return date


@cache
def _word_parser() -> Any:
    from dateparser.date import DateDataParser  # slow to import, and most files do without it

    # "Yesterday" and a date without its year would be counted from the day of the import, so they stay unknown.
    return DateDataParser(languages=["en", "ru"], settings={"STRICT_PARSING": True, "PARSERS": ["absolute-time"]})
