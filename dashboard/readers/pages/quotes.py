"""How pages mark a quote and name its author."""

import re
from functools import lru_cache

from extraction.text.tags import POST_CLASS

_QUOTE_CLASS = re.compile(
    r"(?<![a-z])(?:bb(?:code)?|ips|user|block|forum|post|msg)?(?:quot(?:e|ed|ation)|zitat|citation|citata)"
    r"(?:box|block|main|top|head(?:er)?|title|content|text|body|container)?(?![a-z])|(?<!\S)q(?:-wrap)?(?!\S)"
)
_QUOTE_BUTTON = re.compile(r"(?:select-?to|multi|has|with|no)[-_]?quote")
_SIGNATURE_CLASS = re.compile(r"signatur|podpis|(?<![a-z])(?:post|user|member|forum)?sig(?![a-z])")

_LABEL = r"(?:Quote|Цитата|Zitat|Citation|Cita|Cytat|Цитирую)"
_SAID = r"(?:wrote|said|says|(?:писал|написал|сказал)(?:а| ?\(а\))?|пишет|schrieb|a écrit|hat geschrieben)"
_NAME = r"(?P<name>[^\n]{1,50}?)"
_HEADS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"{_LABEL} ?:?",
        rf"(?:{_LABEL} ?:? ?)?(?:Originally Posted by|Сообщение от|Zitat von|Envoyé par):? {_NAME}"
        r"(?: \((?:Post|Сообщение) \d+\))?",
        r"@(?P<name>\S{1,50}) (?:said in|сказал в) .*:",
        rf"(?:Quote from:?|Цитата:|Zitat von:) {_NAME} (?:on|от|am) .*\d.*",
        rf"Quote from:? {_NAME}",
        r"Цитата(?::|(?= \S+ \()) (?P<name>\S{1,40})(?: \(.*\))?",
        rf".*\d:\d\d(?: ?[ap]m)?(?: GMT\S* ?\d*)? {_NAME} said:",
        rf"{_LABEL} ?\({_NAME} ?@.*\)",
        rf"(?:On|В|Am) .*\d.*, {_NAME} {_SAID} ?:",
        rf"[^,]*(?:ago|назад), {_NAME} {_SAID} ?:",
        rf"{_NAME},? (?:on |\().*\d.* {_SAID} ?:",
        rf"(?:\(.*\d.*\) ?)?{_NAME} {_SAID} ?:(?: ?↑.*| .{{0,30}}\d:\d\d.{{0,6}})?",
    )
]
_MAY_BE_HEAD = re.compile(rf"{_LABEL}|{_SAID}|Originally|Сообщение от|Envoyé", re.IGNORECASE)


@lru_cache(maxsize=4096)
def is_quote(tag: str, classes: str) -> bool:
    classes = classes.lower()
    if tag == "blockquote":
        return not (POST_CLASS.search(classes) or is_signature(classes))
    return tag != "a" and bool(_QUOTE_CLASS.search(classes)) and not _QUOTE_BUTTON.search(classes)


@lru_cache(maxsize=4096)
def is_signature(classes: str) -> bool:
    return bool(_SIGNATURE_CLASS.search(classes.lower())) and not re.search("(?i)(?:has|with|no)[-_]?sig", classes)


def quoted_author(line: str) -> str | None:
    """The name in a line such as "enot wrote:". Empty for a bare "Quote:", and None for any other line."""
    if len(line) < 140 and _MAY_BE_HEAD.search(line):
        for head in _HEADS:
            if found := head.fullmatch(line):
                return found.groupdict().get("name", "").strip().removeprefix("@").removesuffix(":")
    return None
