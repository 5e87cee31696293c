"""The date in a short line of other words."""

import re
from functools import lru_cache

from dashboard.readers.dates.reading import is_date
from dashboard.readers.dates.spelling import AGO
from dashboard.readers.dates.words import DAYS_AGO, weekdays
from dashboard.readers.dates.zones import ZONE

_LONGEST_LINE = 300
_WORD = r"[^\W\d_]{3,12}"
_TIME = rf"\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?!\d)(?:\s?[ap]\.?m\b)?(?:\s?{ZONE})?"
_BETWEEN = r"[\s,@|·•–—-]{0,4}(?:(?:at|on|в|у|о|um|à|a las|às|alle|om|t)\s{0,2})?"
_DAY = r"\d\d?(?:st|nd|rd|th|er|-?го)?(?![\d:])"
_YEAR = r"(?:(?:19|20)\d\d(?!\d)|['’]?\d\d(?![\d:]|\s[^\W\d]{4}))(?:\s?(?:года|г|р)\b\.?)?"
_DAYS = [
    r"\d{1,4}(?P<mark>[./-])\d\d?(?P=mark)(?:\d{4}|\d\d?)(?!\d|\.\d)(?:\s?г\b\.?)?",
    rf"(?:19|20)\d\d[\s-]{_WORD}[\s-]\d\d?(?![\d:])",
    rf"{_DAY}\.?[\s/-]{{0,2}}(?:of |de )?{_WORD}\b(?:\.?,?[\s/-]{{1,2}}(?:de )?{_YEAR})?",
    rf"{_WORD}\.?[\s/-]{{1,2}}{_DAY}(?:,?[\s/-]{{1,2}}{_YEAR})?",
    rf"(?:{'|'.join(DAYS_AGO)})\b",
    rf"{_WORD}(?={_BETWEEN}\d\d?:\d\d)",  # a weekday
]
# Each looks ahead only, so that a false start such as "Posts 24" does not use up the day of "24 Sep 2012".
_SHAPES = [
    re.compile(rf"(?<![\w#.])(?=((?:{_TIME}{_BETWEEN})?{day}(?:\.?{_BETWEEN}{_TIME})?))", re.IGNORECASE)
    for day in _DAYS
]
_AGO = re.compile(AGO.pattern, re.IGNORECASE)
_HINT = re.compile(rf"\d|ago|назад|тому|just now|только что|щойно|vor |gerade|{'|'.join(DAYS_AGO)}", re.IGNORECASE)
_WORD_BEFORE = re.compile(r"\b([^\W\d_]{2,12})\.?,?\s$")
_HAS_YEAR = re.compile(r"\d{4}|\d[./-]\d\d?[./-]\d")


def find_date(text: str) -> str:
    """The fullest date in the line as it is written there, with its weekday and time, or ""."""
    return _find(" ".join(text.split())) if len(text) <= _LONGEST_LINE and _HINT.search(text) else ""


@lru_cache(maxsize=8192)
def _find(text: str) -> str:
    found = [(match[1], match.start()) for shape in _SHAPES for match in shape.finditer(text)]
    found += [(match[0], match.start()) for match in _AGO.finditer(text)]
    found.sort(key=lambda one: (":" not in one[0], not _HAS_YEAR.search(one[0]), -len(one[0]), one[1]))
    for written, start in found:
        if is_date(written):
            before = _WORD_BEFORE.search(text, max(0, start - 16), start)
            if before and before[1].lower() in weekdays() and is_date(before[0] + written):
                return before[0] + written
            return written
    return ""
