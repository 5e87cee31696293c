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
    r"|(?P<thousand>(?:k|к|т|rb|тыс\w*|thousand|косар\w+)\b))?"
)
# Raised cents, a space before the point, and the letter O for a zero.
_RAISED = re.compile(r"(?<=\d)[.,]?(?=[⁰¹²³⁴-⁹]{2})|(?<=\d) [.,](?=\d\d\b)")
_LETTER_ZERO = re.compile(r"(?<=\d)[oо]{1,4}(?![^\W\d])")
# Units that are a part or a multiple of their currency, with the power of ten between them.
_SCALES = {
    -2: re.compile(r"¢|c$|(?:euro)?cent|(?:евро)?цент|коп|pence"),
    -3: re.compile("mbtc"),
    -8: re.compile("sat|сатош"),
    3: re.compile(r"т\.? ?р\.?$|тыс"),
}
_FIGURE = re.compile(r"\d{1,15}(?:\.\d+)?(?:E[+-]?\d\d?)?")
_DURATION = re.compile(r"(PT?)(\d+)([HDWMY])")
_DAYS = {"H": Decimal(1) / 24, "D": Decimal(1), "W": Decimal(7), "M": Decimal(30), "Y": Decimal(360)}
_PART = re.compile(r"(?<!\d)\d{1,2}[.,]\d(?!\d)|полтор|\bhalf\b")
_PART_WORDS = {"полтор": "1.5", "half": "0.5"}
_COUNT = re.compile(r"(?<![\d.,])(\d{1,4})(?![\d.,]|st|nd|rd|th|-?(?:й|ый|ой)\b)")


@lru_cache(maxsize=20_000)
def read_amounts(words: str, fractional: bool = False) -> tuple[Decimal, ...]:
    """One amount, the two ends of a range, or nothing when the words are no number."""
    plain = _LETTER_ZERO.sub(lambda letters: "0" * len(letters[0]), fold(_RAISED.sub(".", words)))
    found = list(_AMOUNT.finditer(plain))[:2]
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


@lru_cache(maxsize=1_000)
def scale_of(currency_words: str) -> Decimal:
    """What one of these units is worth in its currency: a cent is 0.01, and "т.р." is 1000."""
    folded = fold(currency_words)
    return Decimal(10) ** next((power for power, pattern in _SCALES.items() if pattern.match(folded)), 0)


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
    if part := _PART.search(fold(words)):
        days = (days_in(entry.term) or 0) * Decimal(_PART_WORDS.get(part[0], part[0].replace(",", ".")))
        return f"P{days:.0f}D" if days and days % 1 == 0 else ""
    counted = _COUNT.search(words)
    count = int(counted[1]) if counted else None if read_number_words(entry.spelling) else read_number_words(words)
    return f"{duration[1]}{(count or 1) * int(duration[2])}{duration[3]}"


def days_in(period: str) -> Decimal | None:
    """A month counts as 30 days and a year as twelve months, as hosts bill them."""
    duration = _DURATION.fullmatch(period)
    return int(duration[2]) * _DAYS[duration[3]] if duration else None


def by_the_month(amount: str, period: str) -> float | None:
    """None without a period, or for an amount that is no figure."""
    days = days_in(period)
    return float(Decimal(amount) * 30 / days) if days and _FIGURE.fullmatch(amount) else None


@cache
def rough_rates() -> dict[str, dict[int, float]]:
    """By currency and year, the US dollars in one unit."""
    return {
        currency: {int(year): figure if way == "dollars" else 1 / figure for year, figure in years.items()}
        for way, currencies in tomllib.loads((DATA / "rough_rates.toml").read_text(encoding="utf-8")).items()
        for currency, years in currencies.items()
    }
