"""Jabber and e-mail addresses, which look alike and are told apart by the words around them."""

import re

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
LOOSE_AT = re.compile(r"(?:[ ]@[ ]?|@[ ]|[ ](?:at|собака|собачка|гав)[ ]|_at_)$", re.IGNORECASE)
ROLE_NAMES = frozenset("sales admin info abuse billing office noc hello postmaster hostmaster".split())
ENDS_A_PHRASE = frozenset("me us him them is it now here or and out support available located hosted address".split())
SPACED_ADDRESS = re.compile(
    r"""
    (?P<local> [A-Za-z0-9][\w.+-]{0,63} | (?:[A-Za-z0-9][ ]){2,30}[A-Za-z0-9] ) [ ]? @ [ ]?
    (?P<host> [A-Za-z0-9-]{1,63} (?: (?:[ ]\.[ ]?|\.) [A-Za-z0-9-]{1,63} ){0,3} [ ]\.[ ]? [A-Za-z]{2,24} ) \b
    """,
    re.VERBOSE,
)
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
    if passage.words_between(start, start + len(local)) or local.lower() in ENDS_A_PHRASE - {"support"}:
        return False
    if at.strip().lower() not in ("at", "@"):
        return True
    word = passage.word_before(start)
    announced = word and word.channel in ("jabber", "email")
    if word and announced and not any(map(str.isalpha, passage.text[word.end : start])):
        return True
    spelled_dot = passage.original_words(start, end).count(".") < passage.text.count(".", start, end)
    stands_out = at.strip() == "AT" and local.islower()
    is_role = local.lower() in ROLE_NAMES or local.lower() == "support"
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


def spaced_address(passage: Passage, start: int) -> Identifier | None:
    """An address with spaces round its dots, which only a channel word before it makes believable."""
    match = SPACED_ADDRESS.match(passage.text, start)
    if not match or public_host(match["host"].partition(" ")[0]):
        return None
    return make_address(passage, start, match.end(), match["local"].replace(" ", ""), match["host"].replace(" ", ""))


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
