"""Numbers as adverts spell them."""

import re
from decimal import Decimal

from extraction.text.words import stem, stems

# A space or an apostrophe groups thousands only before exactly three digits.
NUMBER = r"(?:\d{1,3}(?:[ \u2009\u202f'’]\d{3}(?!\d))+|\d+)(?:[.,]\d+)*|(?<![\w.])\.\d+"
_WORDS = {
    0: "zero ноль",
    1: "one один одна одну одного одни",
    2: "two два две двух двое пару",
    3: "three три трех трое",
    4: "four четыре четырех",
    5: "five пять",
    6: "six шесть",
    7: "seven семь",
    8: "eight восемь",
    9: "nine девять",
    10: "ten десять",
    11: "eleven одиннадцать",
    12: "twelve двенадцать",
    14: "fourteen четырнадцать",
    15: "fifteen пятнадцать",
    20: "twenty двадцать",
    30: "thirty тридцать",
    40: "forty сорок",
    50: "fifty пятьдесят полтинник",
    60: "sixty шестьдесят",
    70: "seventy семьдесят",
    80: "eighty восемьдесят",
    90: "ninety девяносто",
    100: "hundred сто ста сотня сотка",
    200: "двести",
    300: "триста трехсот",
    400: "четыреста",
    500: "пятьсот пятисот",
    600: "шестьсот",
    700: "семьсот",
    800: "восемьсот",
    900: "девятьсот",
    1000: "thousand тысяча косарь",
}
_BY_STEM = {stem(word): number for number, words in _WORDS.items() for word in words.split()}
_HALF = re.compile(r"\bhalf\b|полтор|половин", re.IGNORECASE)
_LONGEST = 24


def read_number(written: str, fractional: bool = False) -> Decimal | None:
    """ "1.500" is fifteen hundred, unless `fractional` says that three decimals are usual here, as for a coin."""
    digits = re.sub(r"[^\d.,]", "", written)
    *groups, last = re.split("[.,]", digits)
    marks = re.findall("[.,]", digits)
    if len(digits) > _LONGEST or not last:
        return None
    if not groups:
        return Decimal(last)
    if len(groups) > 1 and any(len(group) not in (2, 3) for group in groups[1:]):
        return None
    if len(marks) > 1 and len(set(marks)) == 1:
        return Decimal("".join([*groups, last])) if len(last) == 3 else None
    could_group = len(last) == 3 and 0 < len(groups[0]) <= 3 and int(groups[0]) > 0 and digits == written
    if len(marks) == 1 and could_group and not fractional:
        return Decimal(groups[0] + last)
    return Decimal(f"{''.join(groups) or 0}.{last}")


def read_number_words(words: str) -> int | None:
    """ "two", "twenty five", "две тысячи". Whole numbers only."""
    if _HALF.search(words):
        return None
    numbers = [_BY_STEM[word] for word in stems(words) if word in _BY_STEM]
    total = 0
    for number in numbers:
        total = total * number if number in (100, 1000) and 0 < total < number else total + number
    return total if numbers else None
