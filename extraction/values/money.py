"""Amounts, currencies and periods."""

import re
import tomllib
from decimal import Decimal
from functools import cache, lru_cache

from extraction.lexicon import lexicon
from extraction.paths import DATA
from extraction.text.words import fold
from extraction.values.numbers import NUMBER, read_number, read_number_words

COINS = frozenset(["BTC", "XMR", "ETH", "LTC", "BCH", "DASH", "ZEC", "BNB", "SOL", "TON"])
_AMOUNT = re.compile(
    rf"(?P<number>{NUMBER})\s?(?:(?P<million>(?:kk|кк|m|млн|mln|million|миллион\w*)\b)"
    r"|(?P<thousand>(?:k|к|т|тыс\w*|thousand|косар\w+)\b))?"
)
_DURATION = re.compile(r"(PT?)(\d+)([HDWMY])")
_DAYS = {"H": Decimal(1) / 24, "D": Decimal(1), "W": Decimal(7), "M": Decimal(30), "Y": Decimal(360)}
_MINUTES_A_DAY = 24 * 60
_COUNT = re.compile(r"(?<![\d.,])(\d{1,4})(?![\d.,]|st|nd|rd|th|-?(?:й|ый|ой)\b)")


@lru_cache(maxsize=20_000)
def read_amounts(words: str, fractional: bool = False) -> tuple[Decimal, ...]:
    """One amount, the two ends of a range, or nothing when the words are no number."""
    found = list(_AMOUNT.finditer(fold(words)))[:2]
    if not found:
        spelled = read_number_words(words)
        return () if spelled is None else (Decimal(spelled),)
    multipliers = [10**6 if match["million"] else 1000 if match["thousand"] else 1 for match in found]
    numbers = [
        read_number(match["number"], fractional or factor > 1) for match, factor in zip(found, multipliers, strict=True)
    ]
    known = [number for number in numbers if number is not None]
    if len(known) < len(numbers):
        return ()
    if known[0] <= known[-1] and multipliers[0] == 1:
        multipliers[0] = multipliers[-1]  # "1-2k"
    return tuple(
        number if factor == 1 else (number * factor).normalize()
        for number, factor in zip(known, multipliers, strict=True)
    )


@lru_cache(maxsize=20_000)
def read_period(words: str) -> str:
    """An ISO 8601 duration, "lifetime" or "one-time". Empty when the words name no period."""
    found = lexicon().inside("payment_period", words)
    if not found:
        return ""
    entry, share = found
    duration = _DURATION.fullmatch(entry.term)
    if not duration or share == 1 or any(map(str.isdigit, entry.spelling)):
        return entry.term
    counted = _COUNT.search(words)
    count = int(counted[1]) if counted else None if read_number_words(entry.spelling) else read_number_words(words)
    return f"{duration[1]}{(count or 1) * int(duration[2])}{duration[3]}"


def days_in(period: str) -> Decimal | None:
    """A month counts as 30 days and a year as twelve months, as hosts bill them."""
    duration = _DURATION.fullmatch(period)
    if not duration:
        return None
    count, is_minutes = Decimal(duration[2]), (duration[1], duration[3]) == ("PT", "M")
    return count / _MINUTES_A_DAY if is_minutes else count * _DAYS[duration[3]]


def monthly_dollars(amount: str, currency: str, period: str) -> float | None:
    """A rough figure by which to put prices in order. It is never shown."""
    days, rate = days_in(period), _rough_rates().get(currency)
    return float(Decimal(amount) * 30 / days) * rate if days and rate else None


@cache
def _rough_rates() -> dict[str, float]:
    rates: dict[str, float] = tomllib.loads((DATA / "rough_rates.toml").read_text(encoding="utf-8"))
    return rates
