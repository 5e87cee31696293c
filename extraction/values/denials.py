"""Mentions that are no offer: "we don't take Monero", "ping to Moscow 40 ms". The span stays, marked `disowned`."""

import re

from extraction.spans import Span
from extraction.values.lines import Line

DENIED = "denied"
LATENCY = "latency"
_LABELS = ("payment_method", "location", "service", "channel", "tech_spec")
_DENIABLE = frozenset((*_LABELS, "price"))

# The patterns read a line in which each span of the label in question is "§", a service "¶" and every other span "¤".
# That way the "no" of "no logs" denies nothing.
_LIST = r"(?P<list>§(?:(?:[ ,/&*]|\bor\b|\band\b|\bnor\b|\bи\b|\bили\b|\bни\b){1,6}§)*)"
_VERBS = (
    r"accept\w*|tak(?:e|ing)|offer\w*|provid\w+|sell\w*|support\w*|have|do|use|work\w*|host|deal|available|includ\w+"
    r"|принима\w+|работа\w+|прода\w+|предоставля\w+|поддержива\w+|использу\w+|пользу\w+|бер[уе]\w*|занима\w+|размеща\w+"
    r"|доступ\w+|сда[юе]\w*|делаем"
)
_FILLER = (
    r"any|more|longer|currently|yet|with|in|via|by|through|payments?|¶|in the|с|со|в|на|через|оплат\w+|больше|пока|ни"
)
_DENIED_BEFORE = re.compile(
    rf"(?:(?:\bnot|n['’]t|\bdont|\bcannot|\bnever|\bno longer|\bstopped|\bunable to|\bне)"
    rf"(?: (?:{_FILLER}))? (?:{_VERBS})"
    # "We except PayPal" is a common slip for "accept".
    r"|\bno|\bnot|(?P<without>\bwithout|\bбез)|(?<!\bwe )(?<!\bi )\bexcept|\bкроме|\bникак\w+"
    r"|\bне(?= [в§])|¶(?: are| is)?(?: located| hosted)? (?:outside(?: of)?(?: the)?|вне|за пределами)"
    r"|(?<![-–—:] )\bнет)"
    rf"(?: (?:{_FILLER})){{0,3}}[ :*]+{_LIST}"
)
_CROSSED_OUT = re.compile(rf"(?:^\W{{0,3}}?|(?<=[✅✔§] ))[❌🚫⛔✖✗]\ufe0f? ?{_LIST}")
_CROSSED_OUT_AFTER = re.compile(rf"^[^\w§✅✔❌]{{0,3}}{_LIST}[-–—: ]*[❌🚫⛔✖✗]\ufe0f?\s*$")
_DENIED_AFTER = re.compile(
    rf"{_LIST}(?: (?:payments?|is|are|мы|я|у нас|больше|пока|временно|currently|temporarily|к сожалению)){{0,3}}"
    r"[ *]*(?:[-–—:(] ?)?"
    rf"(?:(?:not|isn['’]t|aren['’]t|no longer|не)(?: currently| yet)? ?(?:{_VERBS})(?! [§¤¶])"
    r"|unavailable|discontinued|disabled(?! it\b)|отсутству\w+|отключен\w*|приостановлен\w*"
    r"|(?:no|нет|нету)(?=[^\w§¤¶]*$|[.,;)]))"
)
_OFFERED = re.compile(rf"(?:{_VERBS}|оплата|payments?|есть|only|только)[ :]*\Z")
_OFFERED_AFTER = re.compile(r" (?:only|(?:is |are )?(?:fine|ok|okay|welcome|accepted|preferred)|можно|есть)\b")
# "Без гаранта не работаю" asks for escrow, and "no servers in Germany" denies only the place.
_REQUIRED = re.compile(r" (?:\w+ ){0,2}(?:не|нельзя|негде|никак)\b")
_USE_ANYWHERE = re.compile(r"¤[^.]*(?:везде|anywhere|everywhere),? \Z")
_ONLY_THERE = re.compile(r" (?:in(?: the)?|в) ¤")
_LATENCY = re.compile(
    r"(?:\bping\w*|\blatency|\brtt|\bпинг\w*|\bзадержк\w+|\bотклик\w*|\d ?(?:ms|мс))[^.,;§\n]{0,25}(?:, )?"
    rf"\b(?:to|from|до|в|из|по|к)(?: the)? {_LIST}"
)
_LATENCY_AFTER = re.compile(rf"{_LIST}[-–—:~<(| ]*\d[\d.,-]* ?(?:ms|мс)\b")
# "Это не паблик соксы за 5$" names a price to look down on it.
_NOT_THAT_CHEAP = re.compile(
    r"\b(?:это (?:вам )?не|(?:this is|these are|we are) not (?:an?|some|your|those)\b)"
    r"[\w ¶¤-]{0,30}?[\w¶] (?:за|for) ¤?(?P<list>§)"
)
_CUE = re.compile(
    r"no|n['’]t|dont|never|stopped|without|except|unavail|discont|unable|outside|disabled|[❌🚫⛔✖✗]"
    r"|не|без|кроме|никак|отсутств|за пределами|отключен|приостановлен"
)
_LATENCY_CUE = re.compile(r"ping|latency|rtt|пинг|задержк|отклик|\d ?(?:ms|мс)\b")


def mark_denials(text: str, line: Line) -> None:
    labels = {span.label for span in line.spans}
    if labels.isdisjoint(_DENIABLE):
        return
    words = text[line.start : line.end].lower()
    if _CUE.search(words):
        for label in filter(labels.__contains__, _LABELS):
            masked, positions = _mask(text, line, label)
            for match in _DENIED_BEFORE.finditer(masked):
                _disown(positions, *_denied_part(match, label), DENIED)
            for pattern in (_CROSSED_OUT, _CROSSED_OUT_AFTER):
                for match in pattern.finditer(masked):
                    _disown(positions, *match.span("list"), DENIED)
            for match in _DENIED_AFTER.finditer(masked):
                start, end = match.span("list")
                if masked.endswith("без ", 0, start):
                    continue
                # In "принимаем BTC, Monero не принимаем" the list belongs to two clauses.
                if _OFFERED.search(masked, max(0, start - 20), start):
                    start = max(start, masked.rfind(",", start, end))
                _disown(positions, start, end, DENIED)
        if "price" in labels:
            masked, positions = _mask(text, line, "price")
            for match in _NOT_THAT_CHEAP.finditer(masked):
                _disown(positions, *match.span("list"), DENIED)
    if "location" in labels and _LATENCY_CUE.search(words):
        masked, positions = _mask(text, line, "location", hide_others=False)
        for pattern in (_LATENCY, _LATENCY_AFTER):
            for match in pattern.finditer(masked):
                _disown(positions, *match.span("list"), LATENCY)


def _denied_part(match: re.Match[str], label: str) -> tuple[int, int]:
    """How much of the list after a negation it speaks of."""
    masked, (start, end) = match.string, match.span("list")
    if (
        (match["without"] and _REQUIRED.match(masked, end))
        or (label == "service" and _ONLY_THERE.match(masked, end))
        # "Torrents anywhere except Germany" limits a use. The place is still on offer.
        or (label == "location" and _USE_ANYWHERE.search(masked, max(0, match.start() - 40), match.start()))
    ):
        return start, start
    # In "no PayPal, BTC only" the list belongs to two clauses.
    if _OFFERED_AFTER.match(masked, end) and "," in match["list"]:
        return start, masked.rfind(",", start, end)
    return start, end


def _mask(text: str, line: Line, label: str, hide_others: bool = True) -> tuple[str, dict[int, Span]]:
    masked, positions, position = "", {}, line.start
    for span in line.spans:
        if hide_others or span.label == label:
            masked += text[position : span.start].lower().replace("§", " ")
            if span.label == label:
                positions[len(masked)] = span
            masked += "§" if span.label == label else "¶" if span.label == "service" else "¤"
            position = span.end
    return masked + text[position : line.end].lower().replace("§", " "), positions


def _disown(positions: dict[int, Span], start: int, end: int, reason: str) -> None:
    for position in range(start, end):
        if position in positions:
            positions[position].details["disowned"] = reason
