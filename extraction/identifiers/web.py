"""Everything that is built around a host: links, bare domains and addresses."""

import re
from collections.abc import Iterator

from .addresses import address_ending_in
from .domains import COMMON_SUFFIXES, is_meant_as_domain
from .hosts import public_host
from .identifier import Identifier
from .links import read_link
from .passage import Passage

URL_CHARACTER = r"""[^\s()\[\]<>"`|\\^{}«»“”„…\x00-\x1f\u2190-\u2bff\u3000-\u303f\ufe0f\U0001f000-\U0001faff]"""
# Brackets belong to a path only in pairs. Markdown's bold and the next link of a list end it.
PATH = (
    rf"(?:(?!\*\*|[,;]h[tx]{{2}}ps?://){URL_CHARACTER}|\((?!https?:){URL_CHARACTER}*+\)|\[(?!/){URL_CHARACTER}*+\])*+"
)
AFTER_SCHEME = re.compile(
    rf"""
    :// (?: [\w.%+:-]{{1,128}} @ )?
    (?: \[ [0-9A-Fa-f:.]{{2,45}} \] | [\w-]++ (?: \. [\w-]++ )*+ ) (?: :[0-9]{{1,5}} )?
    (?: (?: / | [?\#](?=\w) ) {PATH} )?
    """,
    re.VERBOSE,
)
SCHEME = re.compile(r"(?:h[txх*]{2}[pр]s?|s?ftps?|fxp|wss?|socks[45]?|irc|rtmp|tg|viber|skype)$", re.IGNORECASE)
PATH_AFTER_HOST = re.compile(rf"(?::[0-9]{{2,5}})?/{PATH}")
DOT_IN_WORD = re.compile(r"\.(?<=[^\W_]\.)(?=[^\W\d_]{2}|i2p)")
REVERSED_HOST_START = re.compile(r"(?:[^\W_]|-(?!--)|\.(?=[^\W_]))+")
REST_OF_HOST = re.compile(r"(?:\.[^\W_]++(?:-{1,3}[^\W_]++)*+)++")
# A Russian word that touches a Latin host, before or after it.
GLUED_BEFORE = re.compile(r"[а-яёА-ЯЁ0-9.-]*[а-яёА-ЯЁ]{2}[.-]+(?=[A-Za-z0-9][\w-]*\.[A-Za-z])")
GLUED_AFTER = re.compile(r"(?<=\.[A-Za-z]{2})[A-Za-z]{0,10}(?P<glued>[.-]?[а-яёА-ЯЁ]{2}|\.[A-Z][a-z]|-\w+$)")


def find_links(passage: Passage) -> Iterator[Identifier]:
    """Links with a scheme."""
    text = passage.text
    for match in AFTER_SCHEME.finditer(text):
        scheme = SCHEME.search(text, max(match.start() - 6, 0), match.start())
        end = _link_end(text, match.start(), match.end())
        if not re.search("[/?#@]", match[0][3:]):
            end = _host_end(text, match.start(), end)
        if scheme and (link := read_link(text, scheme.start(), end)):
            yield link


def find_hosts(passage: Passage, taken: bytearray) -> Iterator[Identifier]:
    """Addresses, domains and links without a scheme, outside the places already taken."""
    text = passage.text
    position = 0
    while dot := DOT_IN_WORD.search(text, position):
        rest = REST_OF_HOST.match(text, dot.start())
        position = rest.end() if rest else dot.end()
        if taken[dot.start()] or text.startswith("@", position):
            continue
        start = passage.run_before(dot.start(), REVERSED_HOST_START, 130)
        if position - start <= 253 and (found := _read_host(passage, start, position)):
            yield found
            position = max(position, found.end)


def _read_host(passage: Passage, start: int, run_end: int) -> Identifier | None:
    text = passage.text
    glued = GLUED_BEFORE.match(text, start, run_end)
    start = glued.end() if glued else start + text.startswith("-", start) + text.startswith("--", start)
    end = _host_end(text, start, run_end)
    if not public_host(text[start:end]):
        return None
    if address := address_ending_in(passage, start, end):
        return address
    if re.search(r"[^\W_]_$", passage.before(start, 2)):
        return None
    has_path = text.startswith(("/", ":"), end) and _has_path(passage, end)
    if not is_meant_as_domain(passage, start, end, has_path):
        return None
    path = PATH_AFTER_HOST.match(text, end) if has_path else None
    return read_link(text, start, _link_end(text, end, path.end()) if path else end)


def _has_path(passage: Passage, end: int) -> bool:
    """A slash may also part two domains, or a domain and a Russian word."""
    path = PATH_AFTER_HOST.match(passage.after(end))
    first = path[0].split("/")[1].rstrip(".,)").lower() if path else ""
    return bool(first) and not ("." in first and first.rpartition(".")[2] in COMMON_SUFFIXES and public_host(first))


def _host_end(text: str, start: int, end: int) -> int:
    """Leave out the first word of a sentence that follows the host without a space."""
    for match in GLUED_AFTER.finditer(text, start, min(end, start + 260)):
        cut = match.start("glued")
        is_brand = match["glued"][1].isascii() and text[cut + 1 : end].lower() in COMMON_SUFFIXES
        if not is_brand and text[start:cut].rpartition(".")[2].lower() in COMMON_SUFFIXES:
            return cut
    return end


def _link_end(text: str, start: int, end: int) -> int:
    """Leave out the punctuation of the sentence."""
    return start + len(text[start:end].rstrip(".,;:!?'*~’"))
