"""Jabber and e-mail addresses, which look alike and are told apart by the words around them."""

import re
from collections.abc import Iterator

from .hosts import public_host
from .identifier import Identifier, identify
from .passage import Passage

XMPP_HOST = re.compile(
    r"""
    jab | xmpp | ^jid\. | ^(?: exploit\.im | thesecure\.(?:biz|at) | 404\.city | conversations\.im | creep\.im
      | dukgo\.com | draugr\.de | blah\.im | 0day\.(?:im|la|ms) | swissjabber\.ch | jix\.im | yax\.im | sj\.ms
      | chatterboxtown\.us | default\.rs | 5222\.de | wtfismyip\.com | securetalks\.biz | zloy\.im | chinwag\.im )$
    """,
    re.VERBOSE,
)
MAIL_ONLY_HOST = re.compile(r"(?:proton(?:mail)?|tutanota|tuta|outlook|hotmail|yahoo|icloud|aol|mail|bk|inbox)\.\w+")
LOCAL_PART = re.compile(r"[^\W_][\w.+%-]{0,63}")
# Latin text glued to a Russian word is a missing space, but a Cyrillic letter inside it is an imitation to keep.
REVERSED_LOCAL_PART = re.compile(r"(?:[A-Za-z0-9_+%-]|\.(?!\.)|[а-яА-Я](?=[а-яА-Я]{0,2}[A-Za-z])|[аеорсх](?!\w))+")
REVERSED_CYRILLIC_LOCAL_PART = re.compile(r"[\w.-]+")
LOOSE_AT = re.compile(
    r"(?:[ ]@[ ]?|@[ ]|[ ](?:at|ät|собака|собачка|гав)[ ]|_at_|[ ]?[~/*|]at[~/*|][ ]?|[#$])$", re.IGNORECASE
)
ROLE_NAME = re.compile(r"sales|support|admin|info|abuse|billing|office|noc|hello|postmaster|hostmaster", re.IGNORECASE)
ENDS_A_PHRASE = re.compile(r"me|us|him|them|is|it|now|here|or|and|out|available|located|hosted|address", re.IGNORECASE)
SPACED_HOST = re.compile(
    r"""
    @ (?: [ ] | (?<=\w@) ) (?=[0-9-]{0,62}[A-Za-z])
    ( [A-Za-z0-9-]{1,63} (?: [ ]?\.[ ]? [A-Za-z0-9-]{1,63} ){0,3} [ ]\.[ ]? (?:[a-z]{2,12}|[A-Z]{2,12}) ) \b
    """,
    re.VERBOSE,
)
REVERSED_SPACED_LOCAL_PART = re.compile(r"[ ]?(?:(?:[a-z0-9][ ]){2,30}[a-z0-9]\b|[A-Za-z0-9_.+-]+)")
COMMAND_BEFORE = re.compile(r"\b(?:ssh|scp|sftp|rsync)(?: -\w+(?: \d+)?)* $")
# "user:pass@host", as against "jabber:name@host"
LOGIN_BEFORE = re.compile(r"[A-Za-z0-9]:$")
CONTACT_HEADING = re.compile(r"(?:contacts?|support|sales|admin|abuse|billing|us|me)[0-9]?:$", re.IGNORECASE)
PORT_OR_PATH = re.compile(r":[0-9]{2,5}(?!\w)|:[~/]")


def address_ending_in(passage: Passage, host_start: int, end: int) -> Identifier | None:
    """The address whose host has been found, if an @ in some spelling stands before it."""
    before = passage.before(host_start, 10)
    loose = LOOSE_AT.search(before)
    if not loose and not before.endswith("@"):
        return None
    local_end = host_start - (len(loose[0]) if loose else 1)
    pattern = REVERSED_LOCAL_PART if passage.text[end - 1].isascii() else REVERSED_CYRILLIC_LOCAL_PART
    local = passage.text[passage.run_before(local_end, pattern, 65) : local_end].lstrip("._+%-")
    start = local_end - len(local)
    if loose and not _is_spelled_address(passage, start, end, local, loose[0]):
        return None
    if _is_login(passage, start, end):
        return None
    return make_address(passage, start, end, local, passage.text[host_start:end])


def _is_spelled_address(passage: Passage, start: int, end: int, local: str, at: str) -> bool:
    """Prose says "order at example.com" too, so a loose @ needs another sign."""
    if passage.words_between(start, start + len(local)) or ENDS_A_PHRASE.fullmatch(local):
        return False
    if at.strip().lower() not in ("at", "@", "#", "$"):
        return True
    word = passage.word_before(start)
    announced = word and word.channel in ("jabber", "email")
    if word and announced and not any(map(str.isalpha, passage.text[word.end : start])):
        return True
    if at in ("#", "$"):
        return False
    spelled_dot = passage.original_words(start, end).count(".") < passage.text.count(".", start, end)
    stands_out = at.strip() == "AT" and local.islower()
    is_role = ROLE_NAME.fullmatch(local)
    return stands_out or (spelled_dot and bool(announced or is_role or not local.isalpha() or at.strip() == "@"))


def _is_login(passage: Passage, start: int, end: int) -> bool:
    before = passage.before(start, 30)
    if COMMAND_BEFORE.search(before):
        return True
    word = passage.word_before(start)
    if word and start - word.end <= 3:
        return False
    if LOGIN_BEFORE.search(before) and not CONTACT_HEADING.search(before):
        return True
    return bool(PORT_OR_PATH.match(passage.text, end))


def find_spaced_addresses(passage: Passage) -> Iterator[Identifier]:
    """Addresses with a space before the last dot, as in "sales @ host . example"."""
    for match in SPACED_HOST.finditer(passage.text):
        start = passage.run_before(match.start(), REVERSED_SPACED_LOCAL_PART, 65)
        local = passage.text[start : match.start()].replace(" ", "")
        complete_without_spaces = public_host(match[1].partition(" ")[0])
        if not complete_without_spaces and not ENDS_A_PHRASE.fullmatch(local):
            yield from filter(None, [make_address(passage, start, match.end(), local, match[1].replace(" ", ""))])


def make_address(passage: Passage, start: int, end: int, local: str, written_host: str) -> Identifier | None:
    host = public_host(written_host)
    if not host or not LOCAL_PART.fullmatch(local):
        return None
    kind = passage.channel_of(start, end)
    word = passage.word_before(start)
    # A channel word speaks less surely for the second address after it than a telling host does.
    second = word and "@" in passage.text[word.end : start] and not passage.word_after(end)
    if kind not in ("jabber", "email") or (second and (XMPP_HOST.search(host) or MAIL_ONLY_HOST.fullmatch(host))):
        kind = "jabber" if XMPP_HOST.search(host) else "email"
    return identify(start, end, kind, f"{local.lower()}@{host}")
