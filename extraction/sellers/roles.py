"""Whether a post's author speaks as a seller of hosting, as a buyer, or as neither."""

import math
from collections import Counter
from collections.abc import Mapping
from itertools import pairwise
from typing import NamedTuple

from extraction.linear import Linear, judge
from extraction.sellers.relevance import relevance_features
from extraction.sellers.voices import voices_in
from extraction.spans import CONTACT_LABELS, IDENTIFIER_LABELS, Span
from extraction.text.words import stems
from extraction.values.vocabulary import is_term

SELLER, BUYER, OTHER = "seller", "buyer", "other"
TOPIC = "topic"
# A retrained model's own, which take the place of the shipped ones of their names.
Judges = Mapping[str, Linear]
# A post says early what it is for.
_OPENING_CHARACTERS = 1200
_MASKED = {
    "location",
    "price",
    "currency",
    "payment_period",
    "payment_method",
    "channel",
    "nickname",
    *IDENTIFIER_LABELS,
}
# How much the few broad features weigh beside the many words.
_BROAD, _TITLE_VOICE = 0.2, 0.5


class Speech(NamedTuple):
    """A post less its quotes and signature, and its thread's title, each with its spans."""

    text: str
    spans: list[Span]
    title: str
    title_spans: list[Span]
    opens: bool


class Role(NamedTuple):
    name: str
    seller_score: float


def judge_role(speech: Speech, adapted: Judges | None = None) -> Role:
    """Two questions, asked apart so that neither can make up for the other: is it about hosting, and does it sell?"""
    about, voice = speech_features(speech)
    judges = {name: judge(name) for name in (TOPIC, BUYER, SELLER)} | dict(adapted or {})
    topic = judges[TOPIC].weighted_probability(about)
    buyer = topic * judges[BUYER].weighted_probability(voice)
    seller = topic * judges[SELLER].weighted_probability(voice)
    return Role(SELLER if seller >= 0.5 else BUYER if buyer >= 0.5 else OTHER, round(seller, 3))


def speech_features(speech: Speech) -> tuple[dict[str, float], dict[str, float]]:
    """Those of its subject, and those of its voice."""
    text = speech.text[: len(speech.text) - len(speech.text.lstrip()) + _OPENING_CHARACTERS]
    body, title = _wording(text, speech.spans), _wording(speech.title, speech.title_spans)
    about = (
        body | _prefixed("title", title) | _prefixed("listed", relevance_features(speech.title, speech.text), _BROAD)
    )
    broad = {f"voice {name}": math.log1p(min(count, 6)) for name, count in Counter(_voices(text, speech.spans)).items()}
    for label, count in Counter(span.details.get("disowned", span.label) for span in speech.spans).items():
        broad[f"has {label}"] = 0.5
        broad[f"much {label}"] = min(1.0, 300 * count / (len(speech.text) + 300)) / 2
    # "We" and "I can give you" mean selling only when there is something to sell.
    if not any(span.label == "price" or _is_known_service(span) for span in speech.spans):
        broad = _prefixed("idle", broad | {"post": 1.0})
    elif any(span.label in CONTACT_LABELS and "disowned" not in span.details for span in speech.spans):
        broad["gives a service and a contact"] = 1.5
    place = "opening" if speech.opens else "reply"
    voice = body | _prefixed("any", broad, _BROAD) | _prefixed(place, broad | {"post": 1.0}, _BROAD)
    # A reply's title is someone else's words.
    title |= {f"voice {name}": _TITLE_VOICE for name in _voices(speech.title, speech.title_spans)}
    return about, voice | _prefixed(f"{place} title", title, 1.0 if speech.opens else 0.3)


def _is_known_service(span: Span) -> bool:
    """In a post on another subject the tagger takes any product for a service."""
    return span.label == "service" and is_term("service", span.value)


def _voices(text: str, spans: list[Span]) -> list[str]:
    return voices_in(text, [span.start for span in spans if span.start < len(text) and _is_known_service(span)])


def _prefixed(prefix: str, features: dict[str, float], weight: float = 1.0) -> dict[str, float]:
    return {f"{prefix}: {name}": size * weight for name, size in features.items()}


def _wording(text: str, spans: list[Span]) -> dict[str, float]:
    """Words and pairs of words, with some spans as their labels. The more there are, the less each weighs."""
    words: list[str] = []
    services = set()
    position = 0
    for span in spans:
        is_service = _is_known_service(span)
        if span.end <= len(text) and (is_service or span.label in _MASKED):
            words += [*stems(text[position : span.start]), f"<{span.label}>"]
            services |= {f"={span.value}"} if is_service else set()
            position = span.end
    words = [word for word in words + stems(text[position:]) if word[0].isalpha() or word[0] in "<?"]
    names = {*words, *services, *map(" ".join, pairwise(["^", *words]))}
    return dict.fromkeys(names, 0.5 / (len(names) + 1) ** 0.35)
