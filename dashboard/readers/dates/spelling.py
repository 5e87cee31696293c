"""Takes a written date apart, without yet knowing its zone or when it was captured."""

import re
from datetime import time
from functools import lru_cache
from typing import NamedTuple

from dashboard.readers.dates.words import DAYS_AGO, FILLERS, UNITS, months, weekdays
from dashboard.readers.dates.zones import ZONE

ORDERS = DAY_FIRST, MONTH_FIRST, YEAR_FIRST = "dmy", "mdy", "ymd"
LONGEST = 100
NUMERIC = re.compile(r"(?<![\d:.])(\d{1,4})([./-]) ?(\d\d?)\2 ?(\d{4}|\d\d?)(?!\d)")
_AFTER_TIME = rf"(?: ?(?P<half>[ap])\.?m\b\.?)?(?: ?\(?(?P<zone>{ZONE})\)?)?"
TIME = re.compile(rf"(?<!\d)(?P<hour>\d\d?):(?P<minute>\d\d)(?::(?P<second>\d\d)(?:[.,:]\d+)?)?(?!\d){_AFTER_TIME}")
# "14.05", "14h05" and "2 pm" are times only at the end, after a day.
_ODD_TIME = re.compile(
    rf"(?<=[ ,_])(?P<hour>\d\d?)(?:[.h-](?P<minute>\d\d)(?:[.-](?P<second>\d\d))?|(?= ?[ap]m)){_AFTER_TIME}(?: uhr)?$"
)
_AMOUNT = r"\d{1,4}|an?|one|a few|несколько|одну|один|eine[mr]|une?|una"
_SPAN = rf"(?:(?:{_AMOUNT}) ?)?(?:{'|'.join(UNITS)})\b\.?"
_SPANS = rf"{_SPAN}(?:,? (?:and |и )?{_SPAN}){{0,2}}"
_JUST_NOW = "just now|(?:a )?moments? ago|только что|щойно|gerade eben"
AGO = re.compile(
    rf"\b(?:(?:about |over |almost |less than |около |менее )?{_SPANS} (?:ago|назад|тому)"
    rf"|(?:vor|il y a|hace) {_SPANS}|{_JUST_NOW})(?!\w)"
)
_AMOUNT_AND_UNIT = re.compile(r"(?:(\d+) ?|\b)(?:" + "|".join(f"({unit})" for unit in UNITS) + r")\b")
_TOKEN = re.compile(r"\d+|[^\W\d_]+(?:'[^\W\d_]+)?")
_REMARK = re.compile(r" \([^\d()]*\)$")  # JavaScript's "(Moscow Standard Time)"
_DAY_DOT_MONTH = re.compile(r"(\d\d?)\.(\d\d)\W*(?:в|у|о)?\W*")


class Day(NamedTuple):
    """What is written of a day. A year of None is left to the capture date, as is all but `days_ago` or `weekday`."""

    year: int | None = None
    month: int = 0
    day: int = 0
    days_ago: int | None = None
    weekday: int | None = None


def folded(written: str) -> str:
    return " ".join(written.lower().replace("’", "'").replace("ʼ", "'").split())


def seconds_ago(written: str) -> int | None:
    """For what `AGO` has matched. None when it is too vague."""
    total = 0
    for span in _AMOUNT_AND_UNIT.finditer(re.sub("^(?:il y a|hace) ", "", written)):
        if written.startswith("an ", span.start()):  # the English article, not the French year
            continue
        if (unit := list(UNITS.values())[(span.lastindex or 0) - 2]) is None:
            return None
        total += int(span[1] or 1) * unit
    return total


def take_apart(written: str, order: str) -> tuple[Day, time | None, str] | None:
    """The day, time of day and zone of a folded date. Raises ValueError for a time that no clock shows."""
    if written.endswith(")") and "gmt" in written:
        written = _REMARK.sub("", written)
    clock = TIME.search(written)
    if not clock and (day := _day(written, order)):
        return day, None, ""
    if not (clock := clock or _ODD_TIME.search(written)):
        return None
    if not (day := _day(f"{written[: clock.start()]} {written[clock.end() :]}", order)):
        return None
    hour = int(clock["hour"])
    if clock["half"] and hour <= 12:
        hour = hour % 12 + 12 * (clock["half"] == "p")
    return day, time(hour, int(clock["minute"] or 0), int(clock["second"] or 0)), clock["zone"] or ""


@lru_cache(maxsize=16384)
def _day(written: str, order: str) -> Day | None:
    if numeric := NUMERIC.search(written):
        others = _TOKEN.findall(f"{written[: numeric.start()]} {written[numeric.end() :]}")
        return _from_digits(numeric, order) if all(word in FILLERS or word in weekdays() for word in others) else None
    if short := _DAY_DOT_MONTH.fullmatch(written):
        return Day(None, int(short[2]), int(short[1])) if written.endswith(" ") else None  # alone, it is a number
    tokens = [token for token in _TOKEN.findall(written) if token not in FILLERS]
    numbers, words = (
        [token for token in tokens if token.isdecimal()],
        [token for token in tokens if not token.isdecimal()],
    )
    if not words or len(words) > 2 or len(numbers) > 2:
        return None
    if numbers:
        # "jan12" is a nickname.
        return None if len(numbers) == 1 and written.isalnum() else _from_month_name(numbers, words)
    if len(words) == 1 and words[0] in DAYS_AGO:
        return Day(days_ago=DAYS_AGO[words[0]])
    return Day(weekday=weekdays()[words[0]]) if len(words) == 1 and words[0] in weekdays() else None


def _from_digits(numeric: re.Match[str], order: str) -> Day | None:
    first, second, third = int(numeric[1]), int(numeric[3]), int(numeric[4])
    if first > 31 or (order == YEAR_FIRST and len(numeric[1]) == 2 and len(numeric[4]) <= 2):
        return Day(full_year(first), second, third)
    if len(numeric[4]) < 2:
        return None  # a version number
    return Day(full_year(third), first, second) if order == MONTH_FIRST else Day(full_year(third), second, first)


def _from_month_name(numbers: list[str], words: list[str]) -> Day | None:
    # The weekday comes first, if it comes: "mar" is both a Tuesday and March.
    if len(words) == 2 and not (words[0] in weekdays() and words[1] in months()):
        words = words[::-1]
    if words[-1] not in months() or (len(words) == 2 and words[0] not in weekdays()):
        return None
    day, *year = sorted(numbers, key=lambda number: len(number) > 2)
    return Day(full_year(int(year[0])) if year else None, months()[words[-1]], int(day)) if 0 < int(day) <= 31 else None


def full_year(written: int) -> int:
    return written if written > 99 else written + (2000 if written < 80 else 1900)
