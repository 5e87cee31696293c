"""The words that dates are written with, in lower case and without dots."""

from functools import cache

# Where two languages spell different months alike, the earlier wins.
_LANGUAGES = ("en", "ru", "uk", "de", "fr", "es", "it", "pt", "nl", "pl", "cs", "ro", "tr", "bg", "be", "sv")
# Forums in these cut month names at any length.
_CUT_ANYWHERE = _LANGUAGES[:4]

DAYS_AGO = {
    word: days
    for days, words in enumerate(
        [
            "today сегодня сьогодні heute aujourd'hui hoy oggi hoje vandaag dzisiaj dziś",
            "yesterday вчера вчора учора gestern hier ayer ieri ontem gisteren wczoraj",
            "позавчера позавчора vorgestern",
        ]
    )
    for word in words.split()
}
# What stands before, between or after the parts of a date.
FILLERS = frozenset(
    "at on of the last t st nd rd th posted sent written date "
    "в во у о об г гг год года р року го е добавлено отправлено "
    "опубликовано написано создано дата um am den uhr geschrieben à le er de del a las la el às alle il om op r".split()
)
# Seconds, by the beginning of the unit's name. "3 months ago" is no date that could be put in evidence, hence None.
UNITS = {
    r"s|sec\w*|sek\w*|seg\w*|с|сек\w*": 1,
    r"m|min\w*|м|мин\w*|хв\w*": 60,
    r"h|hrs?|hours?|stunden?|heures?|horas?|ч|час\w*|годин\w*": 3600,
    r"d|days?|tag\w*|jours?|días?|д|дн\w*|день|сут\w*": 86400,
    r"w|wks?|weeks?|wochen?|semaines?|semanas?|нед\w*|тиж\w*": 604800,
    r"mos?|months?|monat\w*|mois|mes|meses|мес\w*|міс\w*": None,
    r"y|yrs?|years?|jahr\w*|ans?|años?|г|года?|лет|рік|рок\w*": None,
}


@cache
def months() -> dict[str, int]:
    from babel import Locale  # slow to import, and most files write their dates in digits

    found: dict[str, int] = {}
    for language in _LANGUAGES:
        for widths in Locale(language).months.values():
            for number, name in [*widths["wide"].items(), *widths["abbreviated"].items()]:
                word = name.lower().rstrip(".")
                for length in range(3 if language in _CUT_ANYWHERE else len(word), len(word) + 1):
                    found.setdefault(word[:length], number)
                if language == "ru" and word.endswith(("а", "я")):
                    found.setdefault(word[:-1] + "е", number)  # "в августе"
    return {"mrz": 3} | {word: number for word, number in found.items() if word.isalpha()}


@cache
def weekdays() -> dict[str, int]:
    from babel import Locale

    found = {"tues": 1, "thur": 3, "thurs": 3, "среду": 2, "пятницу": 4, "субботу": 5}
    found |= {word: number for number, word in enumerate("пнд втр срд чтв птн сбт вск".split())}
    found |= {word: number for number, word in enumerate("пон вто сре чет пят суб вос".split())}
    for language in _LANGUAGES:
        widths = Locale(language).days["format"]
        for number, name in [*widths["wide"].items(), *widths["abbreviated"].items()]:
            found.setdefault(name.lower().rstrip(".").replace("ʼ", "'"), number)
    return found
