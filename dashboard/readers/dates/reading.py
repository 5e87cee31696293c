"""A written date as a moment."""

import re
from datetime import UTC, date, datetime, time, timedelta, tzinfo

from dashboard.readers.dates.spelling import AGO, DAY_FIRST, LONGEST, MONTH_FIRST, Day, folded, seconds_ago, take_apart
from dashboard.readers.dates.zones import zone_named
from extraction.errors import InputError

_NUMBER = re.compile(r"(\d+)(?:[.,]\d+)?|/Date\((\d{12,13})(?:[+-]\d{4})?\)/")
_SPREADSHEET_EPOCH = datetime(1899, 12, 30)
# Forums write the epoch or year 1 for "never".
_YEARS = range(1980, 2100)
_ISO_DAY = len("2019-04-03")
_SOME_CAPTURE = datetime(2020, 12, 31, tzinfo=UTC)


def read_date(written: str, order: str, zone: tzinfo = UTC, captured: datetime | None = None) -> datetime | None:
    """In UTC. `zone` is for a time that names none. A day without a time stays that day, whatever the zone."""
    written = written.strip()
    if not written or len(written) > LONGEST:
        return None
    try:
        if captured:
            captured = captured.astimezone(zone) if captured.tzinfo else captured.replace(tzinfo=zone)
        if moment := _read(written, order, captured):
            moment = (moment if moment.tzinfo else moment.replace(tzinfo=zone)).astimezone(UTC)
    except (ValueError, OverflowError, OSError, InputError):
        return None
    return moment if moment and moment.year in _YEARS else None


def is_relative(written: str) -> bool:
    """Whether it can be read only with the capture date."""
    return not _is_read(written, None) and _is_read(written, _SOME_CAPTURE)


def is_date(written: str) -> bool:
    """Whether it is meant as a date, even one as vague as "2 years ago"."""
    return len(written) <= LONGEST and (_is_read(written, _SOME_CAPTURE) or bool(AGO.fullmatch(folded(written))))


def _is_read(written: str, captured: datetime | None) -> bool:
    return bool(read_date(written, DAY_FIRST, UTC, captured) or read_date(written, MONTH_FIRST, UTC, captured))


def _read(written: str, order: str, captured: datetime | None) -> datetime | None:
    if number := _NUMBER.fullmatch(written):
        return _from_number(number[2] or written, len(number[1] or number[2]))
    if written[:4].isdigit():
        try:
            moment = datetime.fromisoformat(written)
        except ValueError:
            pass
        else:
            return moment if len(written) > _ISO_DAY else moment.replace(tzinfo=UTC)
    written = folded(written)
    if parts := take_apart(written, order):
        day, clock, zone = parts
        if not (whole := _whole(day, captured)):
            return None
        if clock is None:
            return datetime.combine(whole, time(), UTC)
        return datetime.combine(whole, clock, zone_named(zone) if zone else None)
    if captured and AGO.fullmatch(written) and (seconds := seconds_ago(written)) is not None:
        return captured.astimezone(UTC) - timedelta(seconds=seconds)
    return None


def _whole(day: Day, captured: datetime | None) -> date | None:
    if day.year is not None:
        return date(day.year, day.month, day.day)
    if not captured:
        return None
    today = captured.date()
    if day.days_ago is not None:
        return today - timedelta(day.days_ago)
    if day.weekday is not None:
        return today - timedelta((today.weekday() - day.weekday) % 7 or 7)
    # The forum's clock may be a day ahead of the one that captured it.
    tomorrow = today + timedelta(1)
    return date(tomorrow.year - ((day.month, day.day) > (tomorrow.month, tomorrow.day)), day.month, day.day)


def _from_number(written: str, digits: int) -> datetime | None:
    number = float(written.replace(",", "."))
    if digits == 5:
        moment = _SPREADSHEET_EPOCH + timedelta(seconds=round(number * 86400))
        return moment if len(written) > digits else moment.replace(tzinfo=UTC)
    if digits == 8:
        return datetime.strptime(written[:8], "%Y%m%d").replace(tzinfo=UTC)
    if digits == 14:
        return datetime.strptime(written[:14], "%Y%m%d%H%M%S")
    # Unix time in seconds, or in thousandths, millionths or billionths of one.
    return datetime.fromtimestamp(number / 1000 ** ((digits - 9) // 3), UTC) if 9 <= digits <= 19 else None
