"""When a page was saved, and in which zone it shows its times."""

import re
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from html import unescape

from dashboard.readers.dates import DAY_FIRST, MONTH_FIRST, find_date, is_relative, read_date, zone_named
from dashboard.readers.pages.page import Page

# Found by their first words, since a pattern with alternatives is slow on a whole page.
_ZONE_NOTES = ("All times are", "Часовой пояс", "Alle Zeitangaben in", "Alle Zeiten sind", "Time zone:", "Timezone:")
_OFFSET = re.compile(
    r"\W*(?:UTC|GMT|WEZ)(?: ?([+-]) ?(\d\d?)(?:([:.])(\d\d?))?)?(?P<summer>[^\[]{0,12}\[ ?(?:DST|Летнее))?"
)
_CLOCK_NOTES = ("It is currently", "Current time:", "Текущее время:", "Time is now:", "Сейчас:")
_TAGS = re.compile(r"<[^<>]*>?")
_XENFORO_NOW = re.compile(r"now: (\d{10}),\s+today:")
_SMF_NOW = "td.titlebg2 > span.smalltext, #time, .greeting ~ li:last-child, li#time"
_SAVED = re.compile(r"saved date: \w+ ([^(\n]{20,30})|by HTTrack[^>]{0,60}?\], ([^>]{20,30} GMT)")
_WAYBACK = re.compile(r"FILE ARCHIVED ON (\d\d:\d\d:\d\d \w{3} \d\d?, \d{4})")


def zone_of(page: Page, typed: str) -> str:
    for note in _notes(page, _ZONE_NOTES, typed):
        if found := _OFFSET.match(note):
            minutes = int(found[4] or 0) if found[3] == ":" else round(float(f"0.{found[4] or 0}") * 60)
            ahead = (int(found[2] or 0) * 60 + minutes) * (-1 if found[1] == "-" else 1) + 60 * bool(found["summer"])
            if abs(ahead) <= 14 * 60:
                return f"UTC{'-' if ahead < 0 else '+'}{abs(ahead) // 60:02}:{abs(ahead) % 60:02}"
    return ""


def captured_at(page: Page, zone: str = "", order: str = "", typed: str = "") -> datetime | None:
    """The forum's own clock comes first: a page may be saved days after it was loaded."""
    if now := _XENFORO_NOW.search(page.html):
        return datetime.fromtimestamp(int(now[1]), UTC)
    for note in (*_notes(page, _CLOCK_NOTES, typed), *(node.text() for node in page.tree.css(_SMF_NOW)[:3])):
        written = find_date(note[:60])
        if ":" in written and not is_relative(written):
            first, second = (
                read_date(written, one, zone_named(zone)) for one in (order or DAY_FIRST, order or MONTH_FIRST)
            )
            # Without a stated zone it is a reading of the forum's wall clock, whichever zone is chosen later.
            if first and first == second:
                return first if zone else first.replace(tzinfo=None)
    if saved := _SAVED.search(page.html, 0, 5000):
        return read_date(saved[1] or saved[2], DAY_FIRST)
    if archived := _WAYBACK.search(page.html[-3000:]):
        return read_date(archived[1], DAY_FIRST)
    return page.captured


def header_date(written: str | None) -> datetime | None:
    try:
        return parsedate_to_datetime(written or "").astimezone(UTC)
    except (ValueError, OverflowError):
        return None


def _notes(page: Page, openings: tuple[str, ...], typed: str) -> list[str]:
    """What follows each opening, unless a member typed it in a post."""
    notes = []
    for opening in openings:
        last, first = page.html.rfind(opening), page.html.find(opening)
        for at in {last: None, first: None} if first >= 0 else ():
            note = " ".join(unescape(_TAGS.sub("", page.html[at : at + 400])).split())
            if opening not in typed or note[: len(opening) + 6] not in unescape(_TAGS.sub("", typed)):
                notes.append(note[len(opening) :].strip())
    return notes
