"""ICQ numbers: five to ten digits beside a word for ICQ."""

import re
from collections.abc import Iterator

from .channels import ChannelWord
from .identifier import Identifier, identify
from .passage import Passage
from .phones import OTHER_NUMBER_WORD

# Sellers spell out a digit or two to get past spam filters.
DIGIT_WORDS = {
    word: str(digit)
    for words in (
        "ноль один два три четыре пять шесть семь восемь девять",
        "zero one two three four five six seven eight nine",
    )
    for digit, word in enumerate(words.split())
} | {"o": "0", "о": "0", "з": "3"}
DIGIT_WORD = re.compile("|".join(DIGIT_WORDS), re.IGNORECASE)
DISGUISED_NUMBER = re.compile(
    rf"(?:[1-9]|з(?=[з0-9]?[0-9]))(?:-?(?:[0-9]|{DIGIT_WORD.pattern})){{4,8}}(?![\w@]|-\w)", re.IGNORECASE
)
THREE_GROUPS = re.compile(r"-(?<=(?<![\w.+-])(?<![0-9)] )[1-9][0-9]{2}-)[0-9]{3}-[0-9]{3}(?![\w-])")
# Ten digits that begin with 8 or 9 are a Russian phone.
UIN = re.compile(r"[1-9][0-9]{4,8}|[1-7][0-9]{9}")
LAYOUT_REACH = 300
NUMBER = re.compile(
    r"""
    (?: [1-9][0-9]{0,5} (?: (?: [-–\#] | [ ]-[ ](?=[0-9]{2,3}\b) ) [0-9]{1,6} ){1,8}
      | [1-9][0-9]{4,9}
      | [1-9][0-9]{2} (?: [ .][0-9]{3} ){2}
      | [1-9][0-9]{0,3} (?: [ ][0-9]{1,4} (?![0-9/:]) ){1,8} )
    (?! [0-9A-Za-z@%] | [.,:\#-][0-9]{1,4}\b | -[^\W\d] )
    """,
    re.VERBOSE,
)
DATE_OR_RANGE = re.compile(
    r"[0-3]?\d-[01]\d-(?:19|20)\d\d|(?:19|20)\d\d-[01]\d-[0-3]\d|\d+00[-–]\d+00|20[0-3]\d[ -]\d+"
)
UNIT_AFTER = re.compile(
    r"[ ]?(?:[$€₽]|(?:руб\w*|р|шт\w*|usd|rub|eur|wm[zr]|номер(?:ов|а)|контактов|сообщений|users|contacts|messages)\b)",
    re.IGNORECASE,
)
NUMBER_BEFORE = re.compile(r"(?<![\w.,+-])(?<![0-9] )[1-9][0-9-]{4,10}(?= ?[-–—(])")
SPELLED_DIGIT_AFTER = re.compile(rf"[ ](?![oоз]\b)(?:{DIGIT_WORD.pattern})(?:[ -](?:[0-9]|{DIGIT_WORD.pattern})+\b|$)")
WORDS_GO_ON = re.compile(r"[ ]*[^\W\d]+[ ]+\w")


def read_icq(text: str, start: int, end: int) -> Identifier | None:
    words = text[start:end]
    digits = re.sub(r"[ .()_*#–—-]", "", DIGIT_WORD.sub(lambda word: DIGIT_WORDS.get(word[0].lower(), "?"), words))
    return identify(start, end, "icq", digits) if UIN.fullmatch(digits) else None


def icq_at(passage: Passage, start: int, gap: str) -> Identifier | None:
    readings = (pattern.match(passage.text, start) for pattern in (NUMBER, DISGUISED_NUMBER))
    match = max(filter(None, readings), key=re.Match.end, default=None)
    if not match or gap.endswith(("$", "€", "@")) or DATE_OR_RANGE.fullmatch(match[0]):
        return None
    after = passage.after(match.end())
    if UNIT_AFTER.match(after) or SPELLED_DIGIT_AFTER.match(after) or ("\n" in gap and WORDS_GO_ON.match(after)):
        return None
    return read_icq(passage.text, start, match.end())


def icq_before(passage: Passage, word: ChannelWord) -> Identifier | None:
    """The number in "123456 (icq)"."""
    for match in NUMBER_BEFORE.finditer(passage.text, max(word.start - 16, 0), word.start):
        if passage.word_after(match.end()) == word:
            return icq_at(passage, match.start(), "")
    return None


def find_icq_by_layout(passage: Passage) -> Iterator[Identifier]:
    """Only ICQ numbers are written 123-456-789, so for them the word may stand a few sentences earlier."""
    for match in THREE_GROUPS.finditer(passage.text):
        start = match.start() - 3
        if any(word.channel == "icq" for word in passage.words_between(start - LAYOUT_REACH, start)):
            other_field = OTHER_NUMBER_WORD.search(passage.before(start, 16))
            if not other_field and (number := icq_at(passage, start, "")):
                yield number
