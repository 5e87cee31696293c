"""Time zones by name, abbreviation or offset."""

import re
from datetime import timedelta, timezone, tzinfo
from functools import cache, lru_cache
from zoneinfo import ZoneInfo, available_timezones

from extraction.errors import InputError

# Hours from UTC. IST is left out: it is India's, Israel's and Ireland's.
_HOURS = {
    **{"z": 0, "utc": 0, "gmt": 0, "ut": 0, "wet": 0, "west": 1, "bst": 1, "cet": 1, "cest": 2, "mez": 1, "mesz": 2},
    **{"eet": 2, "eest": 3, "msd": 4, "jst": 9, "aest": 10, "aedt": 11},
    **{"est": -5, "edt": -4, "cst": -6, "cdt": -5, "mst": -7, "mdt": -6, "pst": -8, "pdt": -7},
}
# Moscow was four hours ahead from 2011 to 2014, and in the summers before.
_MOSCOW = ("msk", "мск")
_OFFSET = re.compile(r"(?:utc|gmt)? ?([+−-]) ?(\d\d?)(?::?([0-5]\d))?(?: hours?| час(?:а|ов)?)?")
# How a zone is written after a time of day, in lower case.
ZONE = rf"(?:(?:utc|gmt) ?[+−-] ?\d\d?(?::?\d\d)?|[+−-]\d\d(?::?\d\d)?|{'|'.join([*_HOURS, *_MOSCOW])})(?![\w./-])"


@lru_cache(maxsize=256)
def zone_named(name: str) -> tzinfo:
    key = " ".join(name.lower().split()) or "utc"
    if key in _HOURS:
        return timezone(timedelta(hours=_HOURS[key]))
    if key in _MOSCOW:
        return ZoneInfo("Europe/Moscow")
    if (offset := _OFFSET.fullmatch(key)) and int(offset[2]) <= 14:
        ahead = timedelta(hours=int(offset[2]), minutes=int(offset[3] or 0))
        return timezone(ahead if offset[1] == "+" else -ahead)
    if key in _places():
        return ZoneInfo(_places()[key])
    raise InputError(f"There is no time zone named {name[:60]!r}. Try Europe/Moscow, UTC+3 or UTC.")


@cache
def _places() -> dict[str, str]:
    return {name.lower(): name for name in available_timezones()}
