"""Plain wordings that give a contact to somebody else: one who has left or is banned, a partner, another trade's."""

import re

from extraction.values.owner_cues import OWN, REFERRAL, WARNING, cues_in

_STAFF = r"""
    (?:support|admin|manager|employee|operator|agent|partner|reseller|staff|colleague|owner|seller|member)s?\b
    | саппорт | админ | менеджер | сотрудни | работник | оператор | партн[её]р | реселл?ер | коллег | владел | продав
"""
_BREAK = r"""
    (?:no\ longer|not|n['’]t|stopped)\ (?:work|cooperat|deal|partner|associat|affiliat)\w*(?:\ any\ ?more)?\ with
    | (?:parted\ ways|cut\ (?:all\ )?ties)\ with | \bwe(?:\ have)?\ (?:fired|dismissed|sacked)
    | \bне\ (?:сотруднича|работа)(?:ем|ю)\ с | \b(?:расстались|разошлись)\ с
    | \bпрекратили\ (?:работу|сотрудничество)\ с | \bуволи(?:ли|л)
"""
# At most a name and a channel stand between such words and the contact.
_THEN_THE_CONTACT = r"\w*,?(?:[ :(]+[\w-]+){0,2}?[ :,(*–—-]*\Z"
_GONE_BEFORE = re.compile(
    rf"(?:\b(?<!m\ a\ )(?<!m\ an\ )(?<!\bя\ )(?:former|ex|бывш\w+|экс|уволенн\w+)[ -](?:\w+\ )?(?:{_STAFF})"
    rf"|(?:{_BREAK})\b){_THEN_THE_CONTACT}",
    re.VERBOSE,
)
_SUCCESSOR = re.compile(r"\b(?:new|now|instead|нов\w+|теперь|вместо)\b")
# "No longer works" and "is banned" alone are as often said of the author's own old account.
_GONE_AFTER = re.compile(
    rf"""[ ,*)(:–—-]* (?:(?:is|was|has|been|got|now|an?|our|он|она|мы|я|это|наш|был|была|уже|больше|более|теперь)\ )*
    (?: fired | dismissed | sacked | (?:former|ex|бывш\w+)[ -](?:{_STAFF}) | left\ (?:us|(?:the|our)\ (?:team|company))
      | (?:no\ longer|not|does(?:\ not|n['’]t))\ (?:(?:works?|working)\ (?:here|(?:with|for)\ (?:us|me))|with\ us
        |represents?|(?:part|a\ member)\ of|(?:on|in)\ (?:the|our)\ team|affiliated|associated|ours?\b)
      | blacklisted | (?:added\ to|on|in)\ (?:the|our|my)\ black\ ?list | banned\ for\ (?:scam|rip|fraud|imperson)
      | уволен | не\ (?:сотруднича|работа)(?:ем|ю)\b(?!\ (?!с\ (?:ним|ней|\d))\w)
      | сотрудничество\ прекращ
      | (?:у\ нас|с\ нами|в\ команде)\ (?:больше\ |уже\ )?не\ (?:работает|состоит|связан)
      | не\ (?:работает\ (?:у\ нас|с\ нами)|в\ команде|с\ нами|является\ наш) | расстались | разошлись
      | (?:покинул|уш[её]л\ из|ушла\ из)а?\ (?:команд|проект)
      | (?:(?:вн|зан)ес[её]н\w*\ |добавлен\w*\ )?в\ (?:ч[её]рн\w+\ спис|блэк|блек|чс\b)
      | забанен\w*\ за\ (?:кид|скам|обман|мошен) )""",
    re.VERBOSE,
)
_ASSOCIATE = re.compile(
    r"""\b(?<!become\ )(?<!for\ )(?<!стань\ )(?<!для\ )(?:
        (?:our|my)\ (?:(?:good|trusted|old)\ )?(?:partner|friend|colleague|buddy|mate|supplier)s?\b
        (?!\ program|\ and\ i\b)
      | (?:наш(?:его|ему|и|их|а|ей)?|мо(?:й|его|ему|я|ей)|к|у)\ (?:хорош\w+\ )?
        (?:партн[её]р(?:а|у|ы|ов)?|друг[ау]?|друз(?:ья|ей|ьям)|коллег\w+|знаком(?:ый|ого|ому)|поставщик\w*)\b
      | (?:design|banner|artwork)\ by\b | (?:design|дизайн(?:\ \w+)?|партн[её]р|partner)(?=:) )
    (?=[^@]{0,45}\Z)""",
    re.VERBOSE,
)
_SENT_BY_THE_AUTHOR = re.compile(
    r"""\b(?: (?:tell\ (?:him|her|them)|say)\ (?:that\ )?\w+\ sent\ you | mention\ (?:my|our)\ name
      | скаж[еи]те,?\ (?:что\ )?(?:вы\ )?от )\b""",
    re.VERBOSE,
)
_TRADES = [
    re.compile(rf"\b(?:{words})")
    for words in (
        r"ssl|cert|сертификат",
        r"domain|домен",
        r"prox[yi]|socks|прокс|сокс",
        r"vpn|впн",
        r"crypt(?:s?\b|ing|er)|крипт(?:ом|ор\w*)?\b",
        r"design|banner|logo|дизайн|баннер",
        r"exchang|обмен",
        r"coder|developer|кодер|программист",
        r"smtp|mailing|рассылк",
        r"host|server|vps|vds|dedi|rdp|хост|сервер|впс|вдс|дедик",
    )
]
_CHANNEL_AND_VERB = r"(?:[\w-]+[ :]+){0,4}[ :*(–—-]*\Z"
_FOR_GOODS = re.compile(
    r"(?:\A|[.!?;|] )\W*(?:(?:do you |if you |also )?(?:need|want|looking for)|for"
    r"|(?:если |кому )?(?:вам )?(?:нуж[ен]\w+|надо)|ищете|за|по) "
    rf"(?P<goods>[\w /-]{{3,40}}?) ?[?,:–—-][ ,:–—-]*{_CHANNEL_AND_VERB}"
)


def stated_owner(before: str, after: str) -> str:
    """`before` and `after` are the rest of the contact's sentence, in lower case."""
    if _GONE_AFTER.match(after) or (_is_last_word(_GONE_BEFORE.search(before)) and not _SUCCESSOR.search(before)):
        return WARNING
    return REFERRAL if _SENT_BY_THE_AUTHOR.search(after) or _is_last_word(_ASSOCIATE.search(before)) else ""


def goods_asked_for(line: str) -> str:
    """What a contact at the end of these words is given for, as in "Need SSL certs? Telegram: "."""
    found = _FOR_GOODS.search(line)
    return found["goods"] if found and OWN not in cues_in(line[found.end("goods") :]) else ""


def is_another_trade(goods: str, rest: str) -> bool:
    """Whether they are goods that the `rest` of the post does not offer."""
    named = [trade for trade in _TRADES if trade.search(goods)]
    return bool(named) and not any(trade.search(rest) for trade in named)


def _is_last_word(cue: re.Match[str] | None) -> bool:
    """In "our partner has left, write to us at ..." the contact is the author's again."""
    return cue is not None and OWN not in cues_in(cue.string[cue.start() :].partition(" ")[2])
