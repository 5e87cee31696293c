"""How two names are alike: the same, similar, or made to be mistaken for each other."""

import re
import unicodedata

SAME, SIMILAR, DISGUISED, ONE_OFF = "same", "similar", "disguised", "one off"

_SHORTEST, _SHORTEST_STEM, _SHORTEST_MISSPELT, _LONGEST = 4, 5, 8, 48
_CYRILLIC_SOUNDS = "a b v g d e e zh z i i k l m n o p r s t u f h ts ch sh sh - i - e iu ia i i e"
_SOUNDS = str.maketrans(dict(zip("абвгдеёжзийклмнопрстуфхцчшщъыьэюяіїє", _CYRILLIC_SOUNDS.split(), strict=True)))
_SPELLINGS = {"shch": "sh", "sch": "sh", "kh": "h", "ph": "f", "ck": "k", "yo": "e", "jo": "e", "x": "ks", "w": "v"}
_SPELLINGS |= {"y": "i", "j": "i", "ch": "ch", "c": "k"}
_SPELLING = re.compile("|".join(_SPELLINGS))
_SHAPES = str.maketrans("авекмнорстухіѕјοαν0i1345", "abekmhopctyxlsjoavolleas")
# What sellers add to a name, and what is too usual to tell anybody apart.
_FILLER = (
    "the|real|true|new|official|team|support|sales|admin|manager|service|services|shop|store|reborn|back|pro|bot"
    "|hosting|hoster|host|servers|server|cloud|vps|vds|dedic|proxy|vpn|net|com|ru|org|io|ltd|llc|v"
    "|хостинг|хост|серверы|сервер|сервис"
)
_FILLED = re.compile(rf"(?:the|real|true|new|official|mr)?(.*?)((?:{_FILLER}|\d)*)")
_TRADE = re.compile("host|server|cloud|vps|vds|dedic|proxy|vpn|хост|сервер")
_SHORTEST_CORE = 3
_USUAL = re.compile(
    rf"(?:{_FILLER}|guest|user|anonymous|anon|deleted|unknown|moderator|administrator|seller|offshore|bulletproof"
    r"|cheap|best|fast|secure|alex|alexander|andrey|sergey|dmitry|ivan|john|mike|david|гость|админ|\d)*"
)


def plain(name: str) -> str:
    """Its letters and digits, without case or accents."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name[:_LONGEST].casefold())))


def sound(name: str) -> str:
    """The same for a Russian name and its usual Latin spellings."""
    latin = _SPELLING.sub(lambda match: _SPELLINGS[match[0]], plain(name).translate(_SOUNDS).replace("-", ""))
    return re.sub(r"(\D)\1+", r"\1", latin)


def shape(name: str) -> str:
    """The same for names that the eye takes for each other."""
    return plain(name).translate(_SHAPES).replace("rn", "m").replace("vv", "w")


def stem(name: str) -> str:
    core, added = match.groups() if (match := _FILLED.fullmatch(plain(name))) else ("", "")
    # A short word is anybody's, so it keeps its trade: "ElkHost" is like "Elk_Hosting", and unlike "ElkVPN".
    if _SHORTEST_CORE <= len(core) < _SHORTEST_STEM and (trade := _TRADE.match(added)):
        core += trade[0]
    return sound(core) if len(core) >= _SHORTEST_STEM and is_telling(core) else ""


def is_telling(name: str) -> bool:
    return len(plain(name)) >= _SHORTEST and not _USUAL.fullmatch(plain(name)[:24])


def near_spellings(name: str) -> set[str]:
    """Two names that differ by one letter have one of these in common."""
    whole = shape(name)
    return {whole[:gap] + whole[gap + 1 :] for gap in range(len(whole))} if len(whole) >= _SHORTEST_MISSPELT else set()


def likeness(one: str, other: str) -> str | None:
    from rapidfuzz.distance import OSA

    if plain(one) == plain(other):
        return SAME
    if shape(one) == shape(other):
        return DISGUISED
    if sound(one) == sound(other) or (stem(one) and stem(one) == stem(other)):
        return SIMILAR
    is_long = max(len(shape(one)), len(shape(other))) >= _SHORTEST_MISSPELT
    return ONE_OFF if is_long and OSA.distance(shape(one), shape(other), score_cutoff=1) == 1 else None
