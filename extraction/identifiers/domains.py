"""Whether dotted words are meant as a domain.

With over a thousand suffixes, file names, program code and a missing space all end in one. The less a suffix says
by itself, the more the surroundings have to.
"""

import re

from .passage import Passage


def _words(words: str) -> frozenset[str]:
    return frozenset(words.split())


COMMON_SUFFIXES = _words("com net org ru su рф ua biz info xyz eu uk de nl kz io tk ws pw cc tv gov edu onion example")
FILE_SUFFIXES = _words("zip mov sh py md so cab java ps pub map properties bar mk tf mo")
EVERYDAY_SUFFIXES = _words("in it is to me no so be by my us at as do am an im id ad ok how you new now one got here")
HOSTING_SUFFIXES = _words("host hosting cloud pro online site shop store club top vip space tech mobi xxx рус")
PRODUCTS = _words("asp.net ado.net vb.net dot.net ml.net c.net cs.net paint.net socket.io battle.net command.com")
CODE_NAMES = _words(
    "this self system document window console javax os sys math string form user object "
    "item items index main config setup install script test file data logger log configure makefile"
)
ARTICLES = _words("a an the my your any new or and of for in on with free")

SITE_WORD_BEFORE = re.compile(
    r"\b(?:site|website|web|domains?|url|link|mirrors?|visit|shop|panel|glass|lg|сайт\w*|домен\w*|зеркал\w+|шоп|ссылка)"
    r"(?: is| at)?\W{1,6}$",
    re.IGNORECASE,
)
CODE_AFTER = re.compile(r"\((?![^)]*[а-яА-Я])|\[[\w\"']|[ ]?[=<>!+]?=|;|_|'[a-z]")
CODE_BEFORE = ("$", "\\", "->", "::", "%")
SENTENCE_GOES_ON = re.compile(r",? [A-Za-z0-9]")
DISTINCTIVE = re.compile(r"[a-z0-9]-[a-z0-9]|host|serv|vps|vds|cloud|proxy|dedi")
LATIN = re.compile(r"[a-z]")


def is_meant_as_domain(passage: Passage, start: int, end: int, has_path: bool) -> bool:
    host = passage.text[start:end]
    name, _, suffix = host.lower().rpartition(".")
    if name.startswith("www."):
        return True
    if host.lower() in PRODUCTS or name.isdigit() and suffix not in COMMON_SUFFIXES:
        return False
    if masked := _masked_verdict(passage, start, end, name, suffix):
        return masked == "domain"
    before, after = passage.before(start, 24), passage.after(end)
    if suffix.isascii() != bool(LATIN.search(name) or name.replace("-", "").isdigit()):
        return False
    is_code_name = name.partition(".")[0] in CODE_NAMES
    if suffix in COMMON_SUFFIXES:
        return has_path or not (is_code_name and (suffix not in ("com", "ru", "org", "example")))
    if before.endswith(CODE_BEFORE) or CODE_AFTER.match(after):
        return False
    if SITE_WORD_BEFORE.search(before) and not is_code_name:
        return True
    if suffix in FILE_SUFFIXES:
        return has_path or suffix == "md" and "host" in name
    return _stands_as_name(host, name, suffix, before, after, has_path, is_code_name)


def _masked_verdict(passage: Passage, start: int, end: int, name: str, suffix: str) -> str | None:
    """Nobody defangs a file name, but "dot" is also a plain word: "a green dot in the corner"."""
    original = passage.original_words(start, end).lower()
    if any(bracket in original for bracket in "[({<"):
        return "domain"
    if not any(word in original for word in (" dot ", "_dot_", "точка")):
        return None
    sure_suffix = suffix in COMMON_SUFFIXES or (len(suffix) == 2 and suffix not in EVERYDAY_SUFFIXES)
    return "domain" if sure_suffix and name not in ARTICLES else "words"


def _stands_as_name(host: str, name: str, suffix: str, before: str, after: str, has_path: bool, is_code: bool) -> bool:
    distinctive = bool(DISTINCTIVE.search(name))
    if host[-len(suffix) :].istitle():
        # A capital opens a new sentence, unless the whole is a brand such as FastHost.Pro.
        return (
            host[0].isupper() and distinctive and suffix not in EVERYDAY_SUFFIXES and not SENTENCE_GOES_ON.match(after)
        )
    if has_path and len(name) > 1 or has_path and len(suffix) == 2:
        return True
    if is_code or len(name) < 3:
        return False
    if suffix in EVERYDAY_SUFFIXES:
        return "-" in name or not SENTENCE_GOES_ON.match(after) and (distinctive or suffix != "id")
    if len(suffix) == 2 or suffix in HOSTING_SUFFIXES:
        return True
    ends_line = not after.strip(" .*)>\r") and before[-1:] in ("", " ", "*", "(", "<")
    return "-" in name or (host.islower() and ends_line)
