"""Bulletproof hosting that a seller names only to keep clear of it: "for bulletproof hosting, look elsewhere"."""

import re

from extraction.values.denials import DENIED
from extraction.values.lines import Line

_CHARGE = re.compile(r"bulletproof|abuse-resistant|ignored")
_BEFORE = re.compile(
    r"(?:(?:\bnot|n['’]t|\bdont|\bnever|\bnor)"
    r"(?: (?:offer|provide|sell|do|run|be|a|an|any|some|your|kind of|considered))*"
    r"|\bunlike(?: \w+){0,2}|\bне(?: (?:явля\w+|предлага\w+|предоставля\w+|прода\w+|делаем|обеща\w+))?"
    r"|в отличие от(?: \w+)?)[ \"«“*]+\Z",
    re.IGNORECASE,
)
_AFTER = re.compile(
    r"[ *]*[:?–—-][ *]*(?:no|нет)\b(?! \w)|[^.!;]{0,40}\b(?:elsewhere|wrong place|not for you|не к нам|не по адресу"
    r"|в другом месте|проходите мимо)|(?: у нас)? (?:нет\b(?! \w)|не (?:обеща|предоставля|предлага))",
    re.IGNORECASE,
)
_REACH = 60


def mark_disclaimers(text: str, line: Line) -> None:
    for span in line.spans:
        if span.label in ("service", "service_detail") and _CHARGE.search(span.value):
            before = _BEFORE.search(text, max(line.start, span.start - _REACH), span.start)
            if before or _AFTER.match(text, span.end, line.end):
                span.details["disowned"] = DENIED
