"""The text that the finders share, and what stands around a place in it.

Every question looks a bounded distance away, which keeps the finders linear on text without line breaks.
"""

import re
from bisect import bisect_left

from .channels import ChannelWord, find_channel_words
from .unmasking import Unmasked

REACH = 80
LONGEST_HEADING = 40
# "(jabber)", "- icq" at the end of a line, "on Twitter"
TRAILING_LINK = re.compile(r"[ *]*(?:(?P<bracket>[(\[])|[-–—]|(?P<preposition>on|in|via|в|во)[ ])[ *]*", re.IGNORECASE)
HAS_OWN_VALUE = re.compile(r"[ *]*[:@]|[ *-]*[A-Za-z0-9+@]")
VALUE_SIGN = re.compile(r"@|\d{4}|\w\.\w|:[ *]*\w")


class Passage(Unmasked):
    def __init__(self, original: str) -> None:
        super().__init__(original)
        self.channel_words = find_channel_words(self.text)
        self._starts = [word.start for word in self.channel_words]

    def before(self, position: int, reach: int = REACH) -> str:
        """What stands before the position on its line."""
        return self.text[max(position - reach, 0) : position].rpartition("\n")[2]

    def after(self, position: int, reach: int = REACH) -> str:
        return self.text[position : position + reach].partition("\n")[0]

    def words_between(self, start: int, end: int) -> list[ChannelWord]:
        return self.channel_words[bisect_left(self._starts, start) : bisect_left(self._starts, end)]

    def word_before(self, position: int) -> ChannelWord | None:
        """The nearest channel word before the position on its line."""
        words = self.words_between(position - len(self.before(position)), position)
        return words[-1] if words else None

    def word_after(self, position: int) -> ChannelWord | None:
        """A channel word that describes the value before it, as in "123456 (icq)"."""
        link = TRAILING_LINK.match(self.text, position, position + 12)
        if not link or not (words := self.words_between(link.end(), link.end() + 1)):
            return None
        rest = self.after(words[0].end)
        if link["preposition"]:
            return None if rest.lstrip(" *").startswith((":", "@")) else words[0]
        return None if HAS_OWN_VALUE.match(rest) else words[0]

    def heading(self, position: int) -> tuple[int, int]:
        """The short line without values above the list that the position is in; an empty span if there is none."""
        line_start = position - len(self.before(position))
        window_start = max(line_start - 3 * REACH, 0)
        end = line_start
        for line in reversed(self.text[window_start:line_start].splitlines(keepends=True)[-4:]):
            start = end - len(line)
            if line.strip() and not VALUE_SIGN.search(line):
                return (start, end) if len(line) <= LONGEST_HEADING or line.rstrip(" *\r\n").endswith(":") else (0, 0)
            if len(line.split()) > 2 or self.words_between(start, end):
                break
            end = start
        return 0, 0

    def channel_of(self, start: int, end: int) -> str | None:
        """The channel that the words around a value give it."""
        word = self.word_after(end) or self.word_before(start)
        if word:
            return word.channel
        words = self.words_between(*self.heading(start))
        return words[-1].channel if words else None

    def run_before(self, position: int, reversed_pattern: re.Pattern[str], reach: int) -> int:
        """Where the run of characters that ends at the position begins."""
        match = reversed_pattern.match(self.text[max(position - reach, 0) : position][::-1])
        return position - match.end() if match else position
