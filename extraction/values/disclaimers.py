"""Bulletproof hosting that a seller names only to keep clear of it: "for bulletproof hosting, look elsewhere"."""

import re

from extraction.spans import Span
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
    r"|will be (?:banned|refused|rejected)|not welcome|в другом месте|проходите мимо)"
    r"|(?: у нас)? (?:нет\b(?! \w)|не (?:обеща|предоставля|предлага))",
    re.IGNORECASE,
)
# Ordinary hosts use the word to praise these. It means more only where the line also speaks of complaints.
_STURDY = (
    r"(?:anti-?ddos|ddos|security|uptime|reliab|stabil|backup|firewall|protection|performance|network|infrastructure"
    r"|hardware|platform|setup|connectivity|redundan|storage|sla)\w*"
)
_PRAISE = re.compile(rf"bullet[ -]?proof,? {_STURDY}|{_STURDY} (?:is|are) (?:\w+ )?bullet[ -]?proof", re.IGNORECASE)
_OF_COMPLAINTS = re.compile(r"abuse|dmca|spamhaus|complain|report|takedown|offshore|ignor|police", re.IGNORECASE)
_REACH = 60


def mark_disclaimers(text: str, line: Line) -> None:
    for span in line.spans:
        if span.label in ("service", "service_detail") and _CHARGE.search(span.value):
            before = _BEFORE.search(text, max(line.start, span.start - _REACH), span.start)
            if before or _AFTER.match(text, span.end, line.end) or _only_praises(text, span, line):
                span.details["disowned"] = DENIED


def _only_praises(text: str, span: Span, line: Line) -> bool:
    start, end = max(line.start, span.start - _REACH), min(line.end, span.end + _REACH)
    touches = any(one.start() < span.end and span.start < one.end() for one in _PRAISE.finditer(text, start, end))
    return touches and not _OF_COMPLAINTS.search(text, start, end)
