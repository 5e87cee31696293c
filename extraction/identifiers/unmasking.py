"""Undo obfuscation once, so that the finders need to know only plain spellings."""

import re
from bisect import bisect_left, bisect_right

# One leading character class lets the regex engine skip ordinary text quickly.
MASK = re.compile(
    r"""
    [\[({<【\\\u00ad\u200b-\u200f\u202a-\u202e\u2060\ufeff\u00a0\u202f\u2009\u2010-\u2012\uff20]
    (?:
        (?<=[\[({<【]) [ ]? (?i:
            (?P<dot> \. | dot | d0t | точка | тчк | дот )
          | (?P<at> @ | at | собака | собачка | сбк | гав | эт | ат | dog | sobaka
                  | (?: (?<=\w.) | (?<=\w[ ].) ) a (?= [\])}] [ ]? [\w-]{2,63} [ ]? [.\[({] [ ]? \S ) )
          | (?<=\[) (?P<literal> :// | : | / )
        ) [ ]? [\])}>】] (?(literal) | [ ]{0,2})
      | (?<=\\) (?=[_.*#+@&~|\[\]()-]) (?P<escape>)
      | (?<![\[({<【\\])
    )
    """,
    re.VERBOSE,
)
SPELLED_DOT = re.compile(r"([ _])(?<=[A-Za-z0-9][ _])(?:dot|DOT|точка|ТОЧКА)\1(?=[A-Za-z]{2})")
# Rarer disguises. Each is looked for only in a text that holds its sign.
RARE_MASKS = (
    ("-at-", re.compile(r"(?<=\w) -at- (?=\w)"), "@"),
    ("-dot-", re.compile(r"(?<=\w) ?-dot- ?(?=[A-Za-z]{2})"), "."),
    ("@@", re.compile(r"(?<=\w)@@(?=\w)"), "@"),
    (". me", re.compile(r"(?:(?<=\bt)|(?<=\btelegram)) ?\. (?=me ?/)"), "."),
    ("me /", re.compile(r"(?:(?<=\.me)|(?<=\. me)) / ?(?=\w)"), "/"),
)
DOT_WORDS = ("dot", "DOT", "точка", "ТОЧКА")
PLAIN_CHARACTERS = dict.fromkeys("\u00a0\u202f\u2009", " ") | dict.fromkeys("\u2010\u2011\u2012", "-") | {"\uff20": "@"}


def _masks(text: str) -> list[tuple[int, int, str]]:
    """Each masked stretch with the plain text that it stands for."""
    masks = []
    for match in MASK.finditer(text):
        start, end = match.span()
        if match["dot"] or match["at"]:
            if text[start - 1 : start] in ("", "\n"):
                continue  # At the start of a line, "[@]" is a bullet.
            start -= text[start - 1 : start] == " "
            masks.append((start, end, "." if match["dot"] else "@"))
        else:
            masks.append((start, end, match["literal"] or PLAIN_CHARACTERS.get(match[0], "")))
    if any(word in text for word in DOT_WORDS):
        masks += [(match.start(), match.end(), ".") for match in SPELLED_DOT.finditer(text)]
    for sign, pattern, plain in RARE_MASKS:
        if sign in text:
            masks += [(*match.span(), plain) for match in pattern.finditer(text)]
    return sorted(masks)


class Unmasked:
    """Text with `[.]`, `(at)`, Markdown escapes and invisible characters undone, and the way back to its offsets."""

    def __init__(self, original: str) -> None:
        self.original = original
        # Plain offsets at which a replacement ends, and how far the original is ahead from there on.
        self._ends = [0]
        self._shifts = [0]
        self._deleted: list[bool] = [False]
        pieces = []
        position = length = 0
        for start, end, plain in _masks(original):
            start = max(start, position)
            pieces += [original[position:start], plain]
            length += start - position + len(plain)
            position = end
            self._ends.append(length)
            self._shifts.append(end - length)
            self._deleted.append(not plain)
        self.text = "".join(pieces) + original[position:]

    def original_span(self, start: int, end: int) -> tuple[int, int]:
        """The original offsets, without spaces or invisible characters at either edge."""
        first = start + self._shifts[bisect_right(self._ends, start) - 1]
        index = bisect_left(self._ends, end)
        ends_in_mask = index < len(self._ends) and self._ends[index] == end and not self._deleted[index]
        last = end + self._shifts[index if ends_in_mask else index - 1]
        words = self.original[first:last]
        return last - len(words.lstrip()), first + len(words.rstrip())

    def original_words(self, start: int, end: int) -> str:
        first, last = self.original_span(start, end)
        return self.original[first:last]
