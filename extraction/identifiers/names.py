"""Bare account names after a channel word, as in "Skype: north.host"."""

import re

from .channels import LOOK_ALIKES, NETWORK_KINDS, ChannelWord
from .domains import COMMON_SUFFIXES
from .identifier import Identifier, identify
from .passage import Passage

NAME = re.compile(r"(?=[\w.-]{0,31}[A-Za-z])[^\W_](?:\w|[.-](?=\w)){2,49}+(?![\w@#'’=]|[/:]\S|\(\))")
TELEGRAM_NAME = re.compile(r"[^\W\d_]\w{3,31}")
QQ_NUMBER = re.compile(r"[1-9][0-9]{4,10}\b")
# No dictionary word has a digit, an underscore or an inner dot.
MADE_UP = re.compile(r"[^\W\d].*[0-9_]|[^\W\d].+\...|[0-9]+[A-Za-z_]{4}")
NOT_A_NAME = re.compile(
    r"""
    v?[0-9][0-9.x_-]*[a-z]? | (?:win|windows|x|mp|ipv|socks|trc|erc|ps|web)[0-9]+ | www\..* | e\.g | i\.e
  | .*\.(?:exe|dll|zip|rar|apk|txt|php|html?|jpe?g|png|gif|dat|db|xml|msi)
  | ask | yes | none | soon | same | here | below | above | available | unavailable | request | private | hidden | only
  | online | offline | support | sales | admin | contacts? | channel | group | chat | bots? | link | click | join | add
  | free | please | thanks | preferred | coming | later | profile | signature | name | username | login | password
  | account | accounts | server | community | messenger | premium | spammer | flooder | checker | resolver | https?
  | windows | linux | android | ios | steam | google | gmail | teamviewer | paypal | bitcoin | webmoney | website | site
  | price | prices | payment | followers | likes | views | members | the | and | not | you | all | any | new | good
    """,
    re.VERBOSE,
)
STANDS_ALONE = re.compile(
    r"[ *]*(?:$|[\r,;|/()\[\]·•]|[.!](?!\w)|\?(?:chat|call|add)|[-–—] |[^\x00-\x7f]|(?:or|and) )| {2}"
)
LINE_ENDS = re.compile(r"\W*$|[ *]*\(")
RUSSIAN_WORD = re.compile(r"[а-яА-Я]{2}$|[а-яА-Я]{3}")
POINTS_AT_VALUE = re.compile(r"[:=\-–—>\u2190-\u2bff\U0001f000-\U0001faff]")


def name_at(passage: Passage, word: ChannelWord, start: int, gap: str) -> Identifier | None:
    channel_word = passage.text[word.start : word.end].lower()
    match = (channel_word == "qq" and QQ_NUMBER.match(passage.text, start)) or NAME.match(passage.text, start)
    # "Skype-bot" and "skype/viber" are words of a sentence.
    if not match or gap in ("", "-", "/", "\\", "(", "]", "'", "’"):
        return None
    name, end = match[0], match.end()
    if match.re is NAME and not (_could_be_name(passage, word, start, end) and _is_offered(passage, word, match, gap)):
        return None
    if channel_word == "irc" and gap.endswith("#"):
        return identify(start - 1, end, "handle", f"#{name.lower()}")
    start -= 2 if gap.endswith("@ ") else gap.endswith("@")
    return identify(start, end, NETWORK_KINDS[word.channel], name.lower())


def _could_be_name(passage: Passage, word: ChannelWord, start: int, end: int) -> bool:
    name = passage.text[start:end].lower()
    if NOT_A_NAME.fullmatch(name.translate(LOOK_ALIKES)) or any(
        other.end == end for other in passage.words_between(start, start + 3)
    ):
        return False
    if word.channel == "telegram":
        return bool(TELEGRAM_NAME.fullmatch(name))
    is_site = "." in name and name.rpartition(".")[2] in COMMON_SUFFIXES
    return not is_site or (word.channel == "skype" and "\n" not in passage.text[word.end : start])


def _is_offered(passage: Passage, word: ChannelWord, match: re.Match[str], gap: str) -> bool:
    """A plain word needs both a sign that points at it and an end after it, or "Skype: works fine" would count."""
    after = passage.after(match.end())
    made_up = bool(MADE_UP.match(match[0]))
    if after.startswith((":", "](")) or ("\n" in gap and not LINE_ENDS.match(after)):
        return False
    if gap.endswith(("@", "#")) and "\n" not in gap:
        return True
    if word.channel == "social":
        return made_up and (
            ":" in gap or (not match[0].istitle() and "\n" not in gap and bool(re.search("[_.]", match[0])))
        )
    if made_up:
        return True
    next_word = passage.words_between(match.end(), match.end() + 2)
    if not (STANDS_ALONE.match(after) or next_word):
        return False
    if "\n" in gap:
        return ":" in gap
    # A Latin word in a Russian sentence stands out as much as one after a colon.
    in_russian = gap == " " and match[0].islower() and bool(RUSSIAN_WORD.search(passage.before(word.end, 12)))
    return in_russian or bool(POINTS_AT_VALUE.search(gap))
