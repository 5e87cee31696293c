"""Whether dotted words are meant as a domain.

With over a thousand suffixes, file names, program code and a missing space all end in one. The less a suffix says
by itself, the more the surroundings have to.
"""

import re

from .passage import Passage


def _words(words: str) -> frozenset[str]:
    return frozenset(words.split())


COMMON_SUFFIXES = _words("com net org ru su рф ua biz info xyz eu uk de nl kz io tk ws pw cc tv gov edu onion example")
UNLIKELY_SUFFIXES = _words("zip mov sh py md so cab java ps pub map properties bar mk mo lol")
EVERYDAY_SUFFIXES = _words("in it is to me no so be by my us at as do am an im id ad ok how you new now one got here")
HOSTING_SUFFIXES = _words(
    "host hosting cloud pro online site shop store club top vip space tech mobi xxx рус test i2p coop"
)
PRODUCTS = _words("asp.net ado.net vb.net dot.net ml.net c.net cs.net paint.net socket.io battle.net command.com")
CODE_NAMES = _words(
    "this self system document window console javax os sys math string form user object "
    "item items index main config setup install script test file data logger log configure makefile"
)
ARTICLES = _words("a an the my your own any new or and of for in on with free")

SITE_WORD_BEFORE = re.compile(
    r"\b(?:site|website|web|domains?|url|link|mirrors?|visit|shop|panel|glass|lg|сайт\w*|домен\w*|зеркал\w+|шоп|ссылка)"
    r"(?: is| at)?\W{1,6}$",
    re.IGNORECASE,
)
CODE_AFTER = re.compile(r"\((?![^)]*[а-яА-Я])|\[[\w\"']|[ ]?[=<>!+]?=|;|_|'[a-z]|\)\)")
CODE_BEFORE = ("$", "\\", "->", "::", "%", " = ", " + ")
SENTENCE_GOES_ON = re.compile(r",? [A-Za-z0-9]")
DISTINCTIVE = re.compile(r"[a-z0-9]-[a-z0-9]|host|serv|vps|vds|cloud|proxy|dedi")
BRACKET = re.compile(r"[\[({<]")
DOT_WORD = re.compile(r"[ _](?:dot|точка)[ _]")
LATIN = re.compile(r"[a-z]")


def is_meant_as_domain(passage: Passage, start: int, end: int, has_path: bool) -> bool:
    host = passage.text[start:end].lower()
    name, _, suffix = host.rpartition(".")
    original = passage.original_words(start, end).lower()
    # Nobody defangs a file name, but "dot" is also a plain word: "a green dot in the corner".
    if name.startswith("www.") or BRACKET.search(original):
        return True
    if DOT_WORD.search(original):
        return name not in ARTICLES and (suffix in COMMON_SUFFIXES or _is_plain_country_code(suffix))
    one_alphabet = suffix.isascii() == bool(LATIN.search(name)) or (name.isdigit() and suffix in COMMON_SUFFIXES)
    suffix_on_sale = passage.before(start, 2).lstrip(" (/") == "."
    if host in PRODUCTS or suffix_on_sale or not one_alphabet:
        return False
    if name.partition(".")[0] in CODE_NAMES and not has_path:
        return suffix in ("com", "ru", "org", "example")
    if suffix in COMMON_SUFFIXES:
        return True
    before = passage.before(start, 24)
    if before.endswith(CODE_BEFORE) or CODE_AFTER.match(passage.after(end)):
        return False
    return bool(SITE_WORD_BEFORE.search(before)) or _stands_as_name(passage, start, end, has_path)


def _is_plain_country_code(suffix: str) -> bool:
    return len(suffix) == 2 and suffix not in EVERYDAY_SUFFIXES


def _stands_as_name(passage: Passage, start: int, end: int, has_path: bool) -> bool:
    """Whether a name under a rarer suffix, which nothing announces, reads as a domain all the same."""
    written, after = passage.text[start:end], passage.after(end)
    name, _, suffix = written.lower().rpartition(".")
    distinctive = bool(DISTINCTIVE.search(name))
    goes_on = bool(SENTENCE_GOES_ON.match(after))
    if suffix in UNLIKELY_SUFFIXES:
        return has_path or (suffix == "md" and "host" in name)
    if written[-len(suffix) :].istitle():
        # A capital opens a new sentence, unless the whole is a brand such as FastHost.Pro.
        return written[0].isupper() and distinctive and suffix not in EVERYDAY_SUFFIXES and not goes_on
    if has_path or len(name) < 3:
        return has_path
    if suffix in EVERYDAY_SUFFIXES:
        return "-" in name or (not goes_on and len(suffix) == 2 and (distinctive or suffix != "id"))
    if len(suffix) == 2 or suffix in HOSTING_SUFFIXES or "-" in name:
        return True
    ends_line = not after.strip(" .*)>\r") and passage.before(start, 1) in ("", " ", "*", "(", "<")
    return ends_line and written.islower()
