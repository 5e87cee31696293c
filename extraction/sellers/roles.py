"""Whether a post's author speaks as a seller of hosting, as a buyer, or as neither."""

import math
from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from extraction.linear import judge
from extraction.spans import Span
from extraction.text.words import stems

SELLER, BUYER, OTHER = "seller", "buyer", "other"
_OPENING_WORDS = 400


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


def judge_role(speech: Speech) -> Role:
    features = role_features(speech)
    seller, buyer = (judge(name).weighted_probability(features) for name in (SELLER, BUYER))
    return Role(SELLER if seller >= 0.5 else BUYER if buyer >= 0.5 else OTHER, round(seller, 3))


def role_features(speech: Speech) -> dict[str, float]:
    place = "opening" if speech.opens else "reply"
    features = {place: 1.0}
    features |= _wording("", speech.text, speech.spans)
    features |= _wording(f"{place} title ", speech.title, speech.title_spans)
    for prefix, spans in ((place, speech.spans), (f"{place} title", speech.title_spans)):
        for label, count in Counter(span.label for span in spans).items():
            features[f"{prefix} has {label}"] = math.log1p(min(count, 12)) / 4
    return features


def _wording(prefix: str, text: str, spans: list[Span]) -> dict[str, float]:
    """Words and pairs of words, with each span as its label, scaled so that a long post weighs as much as a short one."""
    words: list[str] = []
    position = 0
    for span in spans:
        words += [*stems(text[position : span.start]), f"<{span.label}>"]
        position = span.end
    words = [word for word in [*words, *stems(text[position:])] if word[0].isalpha() or word[0] in "<?"][:_OPENING_WORDS]
    names = {*words, *map(" ".join, pairwise(["^", *words]))}
    names |= {f"{span.label}={span.value}" for span in spans if span.label == "service"}
    return dict.fromkeys((prefix + name for name in names), 1 / math.sqrt(len(names) + 5))
