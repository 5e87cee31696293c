"""Phone numbers, spelled as E.164."""

import re
from collections.abc import Iterator

from .identifier import Identifier, identify
from .passage import Passage

DIGIT_GROUPS = re.compile(r"[+(0-9](?<![\w+].)(?=[0-9 ().+-]{9})\+?[ ]?[0-9]*(?:[ ().-]{1,3}[0-9]+){0,7}")
DIGITS = re.compile(r"[0-9]+")
RUSSIAN_LAYOUT = re.compile(
    r"""
    [78] (?: [ -]? \([0-9]{3,5}\) [ -]? [0-9][0-9 -]{4,10}
           | [ -] [3489][0-9]{2} [ -] [0-9]{3} [ -] [0-9]{2} [ -]? [0-9]{2}
           | [ -] 800 [ -] [0-9 -]{7,9} )
    """,
    re.VERBOSE,
)
AMERICAN_LAYOUT = re.compile(r"(?:1[ .-]?)?\([2-9][0-9]{2}\)[ -]?[0-9]{3}[ .-][0-9]{4}|1([.-])[2-9]\d\d\1\d{3}\1\d{4}")
NOT_A_PHONE = re.compile(r"\+?[0-9]{1,3}(?:[ .][0-9]{3})*[ .]000[ .]000|[0-9]{1,3}(?:\.[0-9]{1,3}){3}|\+?\d+\.\d{1,6}")
HOLDS_DATE = re.compile(r"\b(?:\d\d[.-]\d\d[.-](?:19|20)\d\d|(?:19|20)\d\d[.-][01]\d[.-][0-3]\d)\b")
NUMBER_GOES_ON = re.compile(r"[^\W_]|[:/,][0-9]{1,3}\b|[ ]?(?:[$€₽%]|руб|usd\b)", re.IGNORECASE)
OTHER_NUMBER_WORD = re.compile(
    r"\b(?:order|invoice|ticket|id|teamviewer|imei|заказа?|сч[её]т|инн|огрн|wmid)\W*$", re.IGNORECASE
)
CYRILLIC = re.compile(r"[а-яА-Я]")
WORD = re.compile(r"[^\W\d_]+")


def find_phones(passage: Passage) -> Iterator[Identifier]:
    position = 0
    while match := DIGIT_GROUPS.search(passage.text, position):
        phone = _longest_phone(passage, match) if len(match[0]) >= 10 else None
        if phone:
            yield phone
        position = phone.end if phone else match.end()


def _longest_phone(passage: Passage, match: re.Match[str]) -> Identifier | None:
    """Other numbers may follow after a space, so the phone can end at any of them."""
    start = match.start() + (match[0].startswith("(") and (")" not in match[0] or match[0][1] == "+"))
    announced = _is_announced(passage, start, match.end())
    phones = []
    for group in DIGITS.finditer(passage.text, start, match.end()):
        end = group.end()
        at_border = end == match.end() or passage.text[end] == " "
        if at_border and not NUMBER_GOES_ON.match(passage.text, end):
            phones.append(_read(passage, start, end, announced))
    return max(filter(None, phones), key=lambda phone: (phone[0], phone[1].end), default=(False, None))[1]


def _is_announced(passage: Passage, start: int, end: int) -> bool:
    if OTHER_NUMBER_WORD.search(passage.before(start, 16)):
        return False
    word = passage.word_before(start)
    if not word:
        return passage.channel_of(start, end) == "phone"
    words_between = len(WORD.findall(passage.text, word.end, start))
    if word.channel == "telegram":
        # Ten bare digits there are a user id.
        return not words_between and end - start > 10
    return word.channel == "phone" and words_between <= 2


def read_phone(passage: Passage, start: int, end: int) -> Identifier | None:
    phone = _read(passage, start, end, announced=True)
    return phone[1] if phone else None


def _read(passage: Passage, start: int, end: int, announced: bool) -> tuple[bool, Identifier] | None:
    """The phone, and whether its range is known to be assigned."""
    words = passage.text[start:end]
    digits = "".join(DIGITS.findall(words))
    if not 10 <= len(digits) <= 15 or NOT_A_PHONE.fullmatch(words) or HOLDS_DATE.search(words):
        return None
    if not (announced or words[0] == "+" or RUSSIAN_LAYOUT.fullmatch(words) or AMERICAN_LAYOUT.fullmatch(words)):
        return None
    russian = bool(CYRILLIC.search(passage.text, max(start - 200, 0), end + 200))
    international = digits if "+" in words[:2] else _with_country_code(digits, russian)
    if not international:
        return None
    # Imported late because it is slow to load and most texts hold no phone.
    import phonenumbers

    try:
        number = phonenumbers.parse(f"+{international}")
    except phonenumbers.NumberParseException:
        return None
    if phonenumbers.is_possible_number_with_reason(number) != phonenumbers.ValidationResult.IS_POSSIBLE:
        return None
    value = phonenumbers.format_number(number, phonenumbers.PhoneNumberFormat.E164)
    # Russian numbers have one length, whatever the library allows for special services.
    if value.startswith("+7") and len(value) != 12:
        return None
    return phonenumbers.is_valid_number(number), identify(start, end, "phone", value)


def _with_country_code(digits: str, russian: bool) -> str | None:
    """A national number takes its country from the language around it, or is left out."""
    if digits.startswith("00"):
        return digits[2:]
    if len(digits) == 11 and digits.startswith("8"):
        return f"3{digits}" if digits[1] == "0" else f"7{digits[1:]}"
    if len(digits) > 10:
        return digits
    if russian:
        return f"38{digits}" if digits[0] == "0" else f"7{digits}" if digits[0] in "3489" else None
    return f"1{digits}" if digits[0] not in "01" else None
