"""Whose an identifier is, as far as the words round it say: the author's, an escrow's, an impostor's or a third
party's. Judges trained on data/owners weigh the cue words and the rest of the wording."""

import re
from collections.abc import Iterator

from extraction.linear import judge
from extraction.spans import CONTACT_LABELS, Span
from extraction.text.words import stem
from extraction.values.owner_cues import (
    CONTACT,
    ESCROW,
    OWN,
    REFERRAL,
    WARNING,
    cues_in,
    first_cue,
    is_called_fake,
    is_only_called_genuine,
    is_rival_or_supplier,
    last_cue,
)
from extraction.values.third_parties import goods_asked_for, is_another_trade, stated_owner

OTHERS = (WARNING, ESCROW, REFERRAL)
_FIRST_PERSON = f"cue={OWN}"
_CALLED_FAKE = "called fake"
_REACH, _SENTENCE_REACH, _LEAD = 160, 100, 20
_LONG_POST, _LONG_ADVERT = 600, 3000
# Below a half, since to pin a contact on the wrong person is worse than to miss one.
_LEAST_DOUBT = 0.35
# With no cue word anywhere near, the wording alone must be far clearer.
_LEAST_BARE_DOUBT = 0.65
_OTHERS_CUE = re.compile(f"cue=(?:{'|'.join(OTHERS)})")
# A line that ends in a colon is a heading, and runs on into the line under it.
_SENTENCE_END = re.compile(r"(?=[.!?;| *\n])(?:[.!?;|](?:\s+|$)|(?<![:\s])[ *]*\n\s*)")
# What is left between the identifiers of a list: separators and the names of channels.
_LISTING = re.compile(r"(?:[^\w.!?\n]*+\n?[^\w.!?\n]*+(?:\w{1,9}\b)?){0,3}[^\w\n]*+")
_FIELD = re.compile(r"(?:\A|\n)\W{0,4}[\w-]{2,12}\W{1,5}\Z")
_TO_SOMEONE = re.compile(r"[,:]? +[^\W\d_]+(?: [^\W\d_]+){0,2}")
_CLEARED = re.compile(
    r"vouch|recommend|рекомендую|советую|\b(?:not|never|no|не) (?:an? )?(?:scam|rip|fake|ки[дн]|мошен)"
)
_WORD = re.compile(r"[^\W\d_]+|[?§(:]")


def mark_owners(text: str, spans: list[Span]) -> None:
    """Sets `disowned` on an identifier that is someone else's, `first_person` on one called the author's own, and
    `genuine` on one called the real one without saying whose."""
    for span, features in owner_features(text, spans):
        # Plain words settle it. The judge finds the cases that they miss.
        if _CALLED_FAKE in features or f"cue={WARNING}" in features:
            span.details["disowned"] = WARNING
        elif f"cue={ESCROW}" in features:
            span.details["disowned"] = ESCROW
        elif stated := stated_owner(*_sentence_around(text, span)):
            span.details["disowned"] = stated
        elif f"cue={REFERRAL}" in features and span.label in CONTACT_LABELS:
            span.details["disowned"] = WARNING if _is_accused(text, span, features) else REFERRAL
        elif _is_a_third_partys(text, span, spans):
            span.details["disowned"] = REFERRAL
        elif judge("disowned").probability(features) > (_LEAST_DOUBT if _has_cue(features) else _LEAST_BARE_DOUBT):
            span.details["disowned"] = max(OTHERS, key=lambda owner: judge(owner).probability(features))
        elif _FIRST_PERSON in features:
            sentence, _ = _sentence_around(text, span)
            span.details["genuine" if is_only_called_genuine(sentence) else "first_person"] = True


def _sentence_around(text: str, span: Span) -> tuple[str, str]:
    before = _SENTENCE_END.split(text[max(span.start - _SENTENCE_REACH, 0) : span.start])[-1]
    return before.lower(), _SENTENCE_END.split(text[span.end : span.end + _SENTENCE_REACH], 1)[0].lower()


def _is_accused(text: str, span: Span, features: set[str]) -> bool:
    """ "His Telegram" says that it is another's, and only the words round it whether to go there or to keep away."""
    before = text[max(span.start - _REACH, 0) : span.start].rpartition("\n\n")[2]
    words = f"{before.lower()} {_sentence_around(text, span)[1]}"
    if _CLEARED.search(words):
        return False
    return WARNING in cues_in(words) or judge(WARNING).probability(features - {f"cue={REFERRAL}"}) > 0.5


def _is_a_third_partys(text: str, span: Span, spans: list[Span]) -> bool:
    return (
        is_rival_or_supplier(text[max(span.start - _LEAD, 0) : span.start].lower())
        or _is_addressed(text, span)
        or (span.label in CONTACT_LABELS and _is_for_another_trade(text, span, spans))
    )


def _is_for_another_trade(text: str, span: Span, spans: list[Span]) -> bool:
    """As in "Need SSL certs? Telegram: ...", from an author who offers none and gives another way to reach them."""
    line = text[max(span.start - _REACH, 0) : span.start].rpartition("\n")[2]
    if not (goods := goods_asked_for(line.lower())):
        return False
    start = span.start - len(line)
    end = span.end + len(text[span.end : span.end + _REACH].partition("\n")[0])
    rest = text[max(start - _LONG_ADVERT, 0) : span.start].lower().replace(goods, "", 1)
    return is_another_trade(goods, rest + text[end : end + _LONG_ADVERT].lower()) and any(
        other.label in CONTACT_LABELS and not span.start <= other.start < end for other in spans
    )


def _is_addressed(text: str, span: Span) -> bool:
    """A post that opens with "@name, ..." speaks to that person, unless it goes on to give it as a contact."""
    if span.start > _REACH or text[: span.start].strip() or not text.startswith("@", span.start):
        return False
    said = _TO_SOMEONE.match(text[span.end : span.end + _REACH].lower())
    return said is not None and not cues_in(said[0])


def _has_cue(features: set[str]) -> bool:
    return any(map(_OTHERS_CUE.search, features))


def owner_features(text: str, spans: list[Span]) -> Iterator[tuple[Span, set[str]]]:
    identifiers = [span for span in spans if "kind" in span.details]
    cue, lead, under_heading = "", set[str](), False
    for number, span in enumerate(identifiers):
        start = identifiers[number - 1].end if number else 0
        end = identifiers[number + 1].start if number + 1 < len(identifiers) else len(text)
        before = text[max(start, span.start - _REACH) : span.start].lower()
        after = text[span.end : min(end, span.end + _REACH)].lower()
        # What introduces a list holds for all of it: to the end of its line, or of the lines under a heading.
        goes_on = number and len(before) < 30 and ("\n\n" if under_heading else "\n") not in before
        if not (goes_on and _LISTING.fullmatch(before) and not cues_in(before)):
            under_heading = before.rpartition("\n")[0].rstrip(" *\n").endswith(":")
            cue, lead = _leading_features(before, follows_another=bool(number) and span.start - start <= _REACH)
        # "Telegram: @name" on a line of its own is complete, and "beware of fakes" under it is about others.
        if _FIELD.search(before) and after.lstrip(" *").startswith("\n"):
            after = ""
        trail = _trailing_features(after, cue, is_last=end - span.end > _REACH or end == len(text))
        yield span, {*lead, *trail, f"web={span.label not in CONTACT_LABELS}", f"long={len(text) > _LONG_POST}"}


def _leading_features(before: str, follows_another: bool) -> tuple[str, set[str]]:
    *earlier, sentence = _SENTENCE_END.split(before)
    words, cue = _stems(sentence), last_cue(sentence)
    features = {f"cue={cue}", f"bare={len(words) < 3}", *(f"near={word}" for word in words[-9:])}
    features |= {f"just before={word}" for word in words[-3:]} | {f"ending={words[-2:]}"}
    # The sentence before matters most when this one says nothing, as in "Scammer! ICQ 123456".
    if cue in ("", CONTACT) and len(earlier) > follows_another:
        above = " ".join(earlier[follows_another:][-2:])
        features |= {f"earlier cue={name}/{cue}" for name in cues_in(above)} | {
            f"far={word}" for word in _stems(above)[-12:]
        }
    return cue, features


def _trailing_features(after: str, cue: str, is_last: bool) -> set[str]:
    """Words that lead on to another identifier speak of that one."""
    sentence, *later = _SENTENCE_END.split(after, 3)
    words = _stems(sentence)
    features = {f"just after={word}" for word in words[:3]} | {f"next cue={first_cue(sentence[:25])}"}
    if is_called_fake(sentence):
        features.add(_CALLED_FAKE)
    if later or is_last:
        features |= {f"near={word}" for word in words[:9]} | {f"after cue={name}/{cue}" for name in cues_in(sentence)}
    if cue != OWN and len(later) > (not is_last):
        features |= {f"later cue={name}/{cue}" for name in cues_in(later[0])} | {
            f"far={word}" for word in _stems(later[0])[:8]
        }
    return features


def _stems(words: str) -> list[str]:
    return list(map(stem, _WORD.findall(words)))
