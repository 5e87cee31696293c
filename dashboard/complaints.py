"""What a phrase of an advert says about complaints. Sellers word this in more ways than a lexicon can list."""

import re
from functools import lru_cache

IGNORED, TOLERATED, HEEDED = "ignored", "tolerated", "heeded"

# Hosts in some countries lawfully pass over these, so ignoring them is only tolerance.
_MINOR = re.compile(
    r"dmca|copyright|trademark|takedown|roskomnadzor|копирайт|авторск|правообладат|издател|товарн|бренд|\bркн\b"
)
_GRAVE = re.compile(
    r"abuse|complain|\breports?\b|spamhaus|spamcop|\bsbl\b|subpoena|court order|[ао]буз|жалоб|репорт|спамхаус"
)
# An ordinary host, too, may pass a complaint on instead of suspending, or disregard a groundless one.
_LIMITED = re.compile(
    r"automat(?:ed|ic)|first|false|fake|bogus|forward|immediately"
    r"|автоматическ|перв|единичн|ложн|конкурент|без суда|пересыла|сразу"
)
_NOT = r"(?:\b(?:not|never|nobody|non|no|dont|doesnt|wont|cannot|не|нельзя)|n['’]t)[ -](?:[\w-]+ ){0,2}?"
_IGNORE = (
    r"(?:ignor|ingor|disregard|discard|overlook|/dev/null|trash|\bbin(?:s|ned)?\b|wastebasket|thrown away|unanswered"
    r"|(?<!on )\bhold|proof\b|resistant|игнор|корзин|плевать|без ответа|\bдерж[иау]|устойчив)"
)
_TOLERATE = r"(?:lenient|loyal|tolera|relaxed|flexible|лояльн|терпим|мягк)"
_HEED = (
    r"(?:act(?:s|ed)?\b|react|respond|repl[yi]|process|read|consider|care|suspen|shut|close|disconnect|terminat"
    r"|реагир|рассматр|отвеча|чита|блокир|отключ|выключ|страшн|замеча|соблюда|comply|obey|enforc)"
)
_READINGS = (
    (HEEDED, re.compile(rf"{_NOT}(?:{_IGNORE}|{_TOLERATE})|(?:zero|нулев\w+) {_TOLERATE}|{_IGNORE}\w*\W+(?:no|нет)$")),
    # "Complaints that you ignore lead to suspension" is a rule for the customer.
    (HEEDED, re.compile(r"\b(?:if|you ignore|если|за игнор)|(?:ignoring|unanswered) .*(?:result|lead|suspen|termin)")),
    (IGNORED, re.compile(rf"{_IGNORE}|{_NOT}\b{_HEED}")),
    (TOLERATED, re.compile(_TOLERATE)),
    (HEEDED, re.compile(r"compl(?:y|ies|iant)\b|obey|enforc|suspen|terminat|removal|соблюда|блокиру|удал[яи]")),
)


@lru_cache(maxsize=10_000)
def attitude(phrase: str) -> str | None:
    phrase = phrase.lower()
    minor = _MINOR.search(phrase)
    if not (minor or _GRAVE.search(phrase)):
        return None
    found = next((name for name, pattern in _READINGS if pattern.search(phrase)), None)
    return TOLERATED if found == IGNORED and (minor or _LIMITED.search(phrase)) else found
