"""Whether a use is allowed or forbidden. Cue words are read in its clause and in the heading above its list, and two
small judges trained on the corpus weigh them."""

import re
from collections.abc import Iterator

from extraction.linear import judge
from extraction.spans import Span
from extraction.text.words import stems
from extraction.values.lines import Line

ALLOWED = "allowed"
FORBIDDEN = "forbidden"
_LEAST_STATED = 0.3

_YES = (
    r"allow\w*|accept\w*|permit\w*|welcome\w*|tolerat\w+|fine|ok|okay|yes|friendly|ignor\w+|suit\w*|perfect|ideal|can"
    r"|may"
    r"|host|support\w*|разреш\w+|можно|допус\w+|принима\w+|подход\w+|подойд\w+|приветств\w+|держ\w+|размеща\w+|да"
    r"|лояльн\w+"
    r"|бер[еу]\w*|пуска\w+|терпим|можете|работаем|позволя\w+"
)
_NO = (
    r"forbid\w*|prohibit\w*|bann?(?:ed|s)?|disallow\w*|illegal|unacceptable|suspen\w+|terminat\w+|restrict\w*|never"
    r"|no|not"
    r"|don['’]?t|can['’]?t|cannot|won['’]?t|refus\w+|zero tolerance|запре\w+|нельзя|недопус\w+|бан\w{0,3}|блокир\w+"
    r"|табу"
    r"|нет|никак\w+|без|не|ни|отказ\w*|удал\w+|отключ\w+"
)
_CUE = re.compile(
    r"(?P<yes_idiom>\b(?:no (?:problems?|issues?|limits?"
    r"|restrictions?)|без (?:проблем|ограничений|вопросов)|нет проблем"
    r"|не проблема|(?:not|don['’]?t|won['’]?t|never|no"
    r"|не) (?:be )?(?:bann?\w*|suspen\w+|care|mind|forbid\w*|prohibit\w*"
    r"|бан\w*|блокир\w+|запре\w+|против))\b)"
    rf"|(?P<no>\b(?:(?:not|never|don['’]?t|не)(?: \w+)? (?:{_YES})|{_NO})\b|[❌⛔🚫✖✗✘])"
    r"|(?P<but>\b(?:except\w*|excluding|apart from|other than|besides|but|кроме|исключени\w+|исключая)\b)"
    rf"|(?P<yes>\b(?:{_YES})\b|[✅✔☑✓])|(?P<use>\b(?:for|под|для)\b)"
)
# "Spam, scans etc. are banned" is one sentence.
_SENTENCE_END = re.compile(
    r"(?!(?:(?<=etc)|(?<=т\.[дп])|(?<=т\. [дп]))\.+ (?:are|is|will|not|не|нельзя|запрещ|разреш)(?:\b|ен))"
    r"(?<!\.)(?<!e\.g)(?<!i\.e)[.!?;]+(?:\s|$)"
)
_REACH = 200
# Plain words that settle it, whatever the judges think of the use itself.
_ON_OFFER, _KEYWORD, _FAR_DOWN_A_LIST = "on offer", "keyword", "far down a list"
_OFFERS = re.compile(r"\b(?:we(?: are|['’]re)?(?: also| now)? (?:offer|provid|sell)\w*|предлагаем|предоставляем)\b")
_AS_A_PRODUCT = re.compile(r"[ -](?:web )?(?:hosting|servers?|vps|хостинг)\b", re.IGNORECASE)
_AGAINST = re.compile(r"\b(?:against|anti|from|free|protect\w*|от|анти|защит\w+)\b")
_LEAST_KEYWORDS = 30
_KEYWORD_HEADINGS = frozenset(stems("tags keywords теги тэги"))


def mark_stances(text: str, lines: list[Line]) -> None:
    stance = None
    for span, features in stance_features(text, lines):
        span.details["stance"] = stance = stance if _FAR_DOWN_A_LIST in features else _stance(features)


def _stance(features: set[str]) -> str | None:
    if _ON_OFFER in features:
        return ALLOWED
    if _KEYWORD in features or judge("stated").probability(features) < _LEAST_STATED:
        return None
    return FORBIDDEN if judge("forbidden").probability(features) > 0.5 else ALLOWED


def stance_features(text: str, lines: list[Line]) -> Iterator[tuple[Span, set[str]]]:
    heading: list[str] = []
    heading_cue = carried = ""
    for number, line in enumerate(lines):
        uses = [span for span in line.spans if span.label == "content"]
        if not uses:
            continue
        if found := _heading(text, lines, number):
            heading, heading_cue, carried = stems(found)[-8:], "+".join(_cues(found)[-2:]), ""
        elif not any(above.has("content") for above in lines[max(0, number - 3) : number]):
            heading, heading_cue, carried = [], "", ""
        is_keywords = _is_keyword_list(text, line) or not _KEYWORD_HEADINGS.isdisjoint(heading[:1])
        for span in uses:
            before, after = (
                _bare(text, line, span.start - _REACH, span.start),
                _bare(text, line, span.end, span.end + _REACH),
            )
            *earlier, before = _SENTENCE_END.split(before)
            stop = _SENTENCE_END.search(after)
            after = after[: stop.end()] if stop else after
            left, right = _cues(before), _cues(after)
            near_left, near_right = (
                "".join(_cues(before.rsplit(",", 1)[-1])[-1:]),
                "".join(_cues(after.split(",")[0])[:1]),
            )
            last, following = "+".join(left[-2:]), "".join(right[:1])
            features = {
                f"left={last}",
                f"right={following}",
                f"both={left[-1:]}{following}",
                f"near={near_left}/{near_right}",
            }
            features |= {
                f"use={span.value.lower()}",
                f"question={after.rstrip().endswith('?')}",
                f"long={len(text) > 400}",
            }
            features |= {f"before={word}" for word in stems(before.replace("§", " "))[-6:]}
            features |= {f"after={word}" for word in stems(after.replace("§", " "))[:6]}
            features.add(f"heading={heading_cue}/{bool(left)}")
            if says_nothing := not {*left, *right} - {"use"}:
                features |= {
                    f"only heading={heading_cue}",
                    f"carried={carried}",
                    *(f"above={word}" for word in heading),
                }
                features.add(f"earlier={_cues(' '.join(earlier))[-1:]}")
            if _OFFERS.search(before) and _AS_A_PRODUCT.match(text, span.end):
                if {"no", "but"}.isdisjoint(left + right) and not (_AGAINST.search(before) or "?" in after):
                    features.add(_ON_OFFER)
            elif is_keywords:
                features.add(_KEYWORD)
            elif says_nothing and not earlier and span is not uses[0] and span.start - line.start > _REACH:
                # The words that opened the list are out of reach, and still hold.
                features.add(_FAR_DOWN_A_LIST)
            carried = last if left and before.rstrip(" §,").endswith(":") else carried
            yield span, features


def _is_keyword_list(text: str, line: Line) -> bool:
    """Words heaped up for search engines. A long list of rules differs in that most of its items are uses."""
    items = text.count(",", line.start, line.end)
    if items < _LEAST_KEYWORDS or line.end - line.start > 25 * items or text.count(". ", line.start, line.end) > 1:
        return False
    return 4 * sum(span.label == "content" for span in line.spans) < items


def _heading(text: str, lines: list[Line], number: int) -> str:
    """The nearest line above that introduces a list, looking no further back than the last line with a use."""
    for above in reversed(lines[max(0, number - 6) : number]):
        if above.has("content"):
            break
        words = _SENTENCE_END.split(_bare(text, above, above.end - _REACH, above.end).rstrip(" .!"))[-1]
        if words.rstrip(" *").endswith(":") or (len(words) < 45 and not above.spans and _cues(words)):
            return words
    return ""


def _bare(text: str, line: Line, start: int, end: int) -> str:
    """A part of the line with its spans as "§", so that the "no" of "no logs" is no cue."""
    position, end, pieces = max(start, line.start), min(end, line.end), []
    for span in line.spans:
        if position <= span.start and span.end <= end:
            pieces.append(text[position : span.start])
            position = span.end
    return "§".join([*pieces, text[position:end]]).lower().replace("ё", "е")


def _cues(words: str) -> list[str]:
    return [str(match.lastgroup).removesuffix("_idiom") for match in _CUE.finditer(words)]
