"""Turns of phrase that tell in what part an author speaks. The judges learn how much each kind counts."""

import re

_VOICES = {
    "we": r"we|our|us|мы|наш\w*|нас|нам|нами",
    "they": (
        r"they|their|them|these guys|this (?:host\w*|site|company|service|provider)|они|их|них|ими|его|него"
        r"|данн\w+ (?:хостинг|сервис)\w*"
    ),
    "owns": (
        r"i (?:run|own|operate|manage|work (?:for|at)|started|founded)"
        r"|(?:my|our) (?:own )?(?:company|service|thread|shop|business|sig\w*|offer)|у меня есть|у нас есть"
        r"|мо[йяеи] (?:сервис|тем|магазин|подпис)\w*|в подписи"
    ),
    "offers": (
        r"(?:i|we)(?:['’]?ll| will| can| could)(?: \w+)? (?:give|get|host|offer|provide|sell|hook|set|sponsor)"
        r"|(?:we|i)(?: are| am|['’]m|['’]re)? (?:offer\w*|provid\w+|sell\w*)|selling|for sale|wts"
        r"|прода(?:м|ю|ем|ём|ж\w+)|предлага(?:ю|ем)|предоставля(?:ю|ем)|представля(?:ю|ем)"
        r"|могу (?:дать|выдать|предложить|продать)|сда(?:м|ю|ем|ём)|в наличии|обращайтесь"
    ),
    "wants": (
        r"looking for|need(?:ed|ing)?|wtb|buying|want(?:ed)? (?:a|an|to)|any ?(?:one|body)|budget|купл?ю|скуп\w+"
        r"|покупа(?:ю|ем)|выкуп\w*|ищ(?:у|ем|ет)|нуж(?:ен|на|ны)|требу[ею]тся|набира\w+|посоветуйте|подскажите"
        r"|бюджет"
    ),
    "passes on": (
        r"found|came across|stumbled|shar(?:e|ing)|list of|i(?:['’]ve| have)? (?:use|used|been)|recommend|suggest"
        r"|credits?|нашел|нашёл|наткнул\w+|халяв\w+|раздач\w+|раздают|делюсь|пользуюсь|советую|рекомендую|подборк\w+"
        r"|обзор\w*"
    ),
    "teaches": (
        r"how to|tutorial|tut|guide|steps?|go to|sign up|гайд|мануал|стать[яеию]|инструкци\w+|урок\w*|шаг|заходим"
        r"|как \w+ть"
    ),
    "thanks": r"thanks?|thx|vouch|good luck|glws|спасибо|благодарю|отзыв|брал|взял",
}
# The longer phrases come first: "we offer" is an offer before it is a "we".
_VOICE = re.compile(
    r"(?<![\w./])(?:" + "|".join(f"({pattern})" for pattern in reversed(_VOICES.values())) + r")\b|(\?)"
)
_NAMES = ["", *reversed(_VOICES), "asks"]
_REACH = 30


def voices_in(text: str, services: list[int]) -> list[str]:
    """`services` are the places where one is named. "Selling VPS" says far more than "selling" does."""
    found = []
    for match in _VOICE.finditer(text.lower()):
        found.append(_NAMES[match.lastindex or 0])
        if any(0 <= start - match.end() < _REACH for start in services):
            found.append(f"{found[-1]} a service")
    return found
