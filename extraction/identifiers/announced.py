"""Values that only the channel word beside them makes recognisable: ICQ numbers and bare account names."""

import re
from collections.abc import Iterator

from .channels import NETWORK_KINDS, ChannelWord
from .icq import icq_at, icq_before
from .identifier import Identifier
from .names import name_at
from .passage import Passage

# What may stand between a channel word and its value: "#2", "(sales)", "for orders:", "me at".
REMARK = re.compile(
    r"""
    (?: [ ]? [\#№] [ ]? [0-9] (?![0-9-]) | [0-9] (?=:) )?
    (?: [ *]* \( [^()\n]{1,40} \)
      | (?: [ /]{1,3} [^\W\d_]{1,15} ){1,3} (?: [ ]?[\#№]?[0-9] )? (?= [ *]{0,3} : (?!//) )
      | (?: ,?[ ] (?: me | us | at | is | id | im | messenger |
                     number | name | номер | ник | логин | мне | нам | для[ ]связи ) \b ){1,3} )?
    """,
    re.VERBOSE | re.IGNORECASE,
)
GAP = re.compile(r"[^\w\n@+.,;!?]{0,12}(?:\n[^\w\n@+]{0,8}){0,2}(?:@(?: (?=[A-Za-z0-9]{1,30}_))?)?")
OTHER_FIELD = re.compile(
    r"\b(?:price|cost|order|password|pass|version|site|status|error|цена|стоимость|заказ|пароль|версия|сайт|live)\W*$",
    re.IGNORECASE,
)
NEXT_IN_LIST = re.compile(
    r"(?:[ ]?\([^()\n]{1,30}\))?(?:[ ]{0,3}[,;/|&][ ]{0,3}|,?[ ](?:or|and|или|и|либо)[ ]|[ ]{1,3}|[ \r]{0,3}\n)",
    re.IGNORECASE,
)
LONGEST_LIST = 20


def find_announced(passage: Passage, taken: bytearray) -> Iterator[Identifier]:
    for word in passage.channel_words:
        if taken[word.start] or not (word.channel == "icq" or word.channel in NETWORK_KINDS):
            continue
        values = _values_after(passage, word)
        yield from values
        if word.channel == "icq" and not values and (number := icq_before(passage, word)):
            yield number


def _value_places(passage: Passage, word: ChannelWord) -> list[tuple[int, str]]:
    """Where a value could begin, after a remark such as "(sales)" or without one, and the signs that lead to it."""
    remark = REMARK.match(passage.text, word.end)
    ends = [word.end]
    if remark and remark[0] and not OTHER_FIELD.search(remark[0]):
        others = {other.channel for other in passage.words_between(word.end, remark.end())}
        if others <= {word.channel} or "(" in remark[0]:
            ends.insert(0, remark.end())
    return [(gap.end(), gap[0]) for end in ends if (gap := GAP.match(passage.text, end))]


def _values_after(passage: Passage, word: ChannelWord) -> list[Identifier]:
    values: list[Identifier] = []
    for start, gap in _value_places(passage, word):
        value = _value_at(passage, word, start, gap)
        while value and len(values) < LONGEST_LIST:
            values.append(value)
            separator = NEXT_IN_LIST.match(passage.text, value.end)
            if not separator or (word.channel != "icq" and not separator[0].strip()):
                break
            value = _value_at(passage, word, separator.end(), separator[0])
        if values:
            break
    return values


def _value_at(passage: Passage, word: ChannelWord, start: int, gap: str) -> Identifier | None:
    return icq_at(passage, start, gap) if word.channel == "icq" else name_at(passage, word, start, gap)
