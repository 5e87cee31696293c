"""A reply that gives a plan of the advert a new price: "Dinghy goes up to $22", "Русак теперь 2500 руб"."""

import re
from collections.abc import Iterable

from dashboard.changes.statements import PRICE, Statement, Version, words_of
from extraction.lexicon import lexicon

_CHANGE = re.compile(
    r"\b(?:now|new price\w*|price (?:note|change|update)|go(?:es)? (?:up|down)|raised|reduced|lowered|increased"
    r"|теперь|нов\w+ цен\w+|поднима\w+|поднял\w+|повыша\w+|сни[жз]\w+|подорожал\w*|подешевел\w*)\b"
)
_PASSING = re.compile(
    r"\b(?:promo\w*|coupon|sale|discount\w*|this week\w*|black friday|акци\w+|скидк\w+|промокод\w*)\b"
)
_REACH = 50
# Another number or sentence stands between the plan's name and this price.
_BREAK = re.compile(r"[\n;]|[.!?,] |(?<![\w-])\d[\d .,]*")


def repriced(new: Statement, version: Version, standing: Iterable[Statement]) -> Statement | None:
    """The one earlier price, in the same currency and period, whose plan is named just before the new one."""
    if new.subject != PRICE or not _CHANGE.search(version.text) or _PASSING.search(version.text):
        return None
    start = new.span.start
    named = words_of(_BREAK.split(version.post.text[max(start - _REACH, 0) : start].casefold())[-1])
    alike = [one for one in standing if one.subject == PRICE and one.fact.qualifier == new.fact.qualifier]
    plans = [one for one in alike if one.fact not in version.stated and (plan := _plan(one)) and plan <= named]
    return plans[0] if len(plans) == 1 else None


def _plan(price: Statement) -> frozenset[str]:
    """Empty when the plan has no name but its service's."""
    words = words_of(price.span.details.get("plan", "").casefold())
    return frozenset() if all(lexicon().exact("service", word) for word in words) else words
