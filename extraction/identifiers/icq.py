"""ICQ numbers: five to nine digits beside a word for ICQ."""

import re

from .channels import ChannelWord
from .identifier import Identifier, identify
from .passage import Passage

NUMBER = re.compile(
    r"""
    (?: [1-9][0-9]{0,5} (?: (?: [-–] | [ ]-[ ](?=[0-9]{2,3}\b) ) [0-9]{1,6} ){1,8}
      | [1-9][0-9]{4,8}
      | [1-9][0-9]{2} (?: [ .][0-9]{3} ){2}
      | [1-9][0-9]{0,3} (?: [ ][0-9]{1,4} (?![0-9/:]) ){1,8} )
    (?! [0-9A-Za-z@%] | [.,:-][0-9]{1,4}\b )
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
WORDS_GO_ON = re.compile(r"[ ]*[^\W\d]+[ ]+\w")


def read_icq(text: str, start: int, end: int) -> Identifier | None:
    words = text[start:end]
    digits = re.sub(r"[ .()_*–—-]", "", words)
    return identify(start, end, "icq", digits) if re.fullmatch(r"[1-9][0-9]{4,8}", digits) else None


def icq_at(passage: Passage, start: int, gap: str) -> Identifier | None:
    match = NUMBER.match(passage.text, start)
    if not match or gap.endswith(("$", "€")) or DATE_OR_RANGE.fullmatch(match[0]):
        return None
    after = passage.after(match.end())
    if UNIT_AFTER.match(after) or ("\n" in gap and WORDS_GO_ON.match(after)):
        return None
    return read_icq(passage.text, start, match.end())


def icq_before(passage: Passage, word: ChannelWord) -> Identifier | None:
    """The number in "123456 (icq)"."""
    for match in NUMBER_BEFORE.finditer(passage.text, max(word.start - 16, 0), word.start):
        if passage.word_after(match.end()) == word:
            return icq_at(passage, match.start(), "")
    return None
