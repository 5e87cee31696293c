"""The words and class names that forums put around a name or a date."""

import re
from functools import lru_cache

from dashboard.readers.pages.outline import Box

PROFILE = re.compile(
    r"member|user|profil|author|people|person|mitglied|benutzer|membre|vendor|seller|/u/|[?&;](?:u|uid)=|/[~@]", re.I
)
# Links that name a member but do something, such as "Find all posts".
ACTION = re.compile(r"search|find|send|email|ignore|report|reputation|donate|private|privmsg|\bpm\b", re.IGNORECASE)
_NAME_CLASS = re.compile(
    r"author|autor|user(?!-?(?:content|text))|name|nick|poster|creator|byline|member|pseudo|\bfn\b"
)
_OTHER_CLASS = re.compile(
    r"rank|user-?title|badge|role|status|location|like|thank|react|vote|edit|reply-?to|replying|parent|mention|avatar"
    r"|subject|stats|count|group-?(?:name|title)|btn|button|categor|(?:forum|topic|thread)-?(?:name|title)|banner|level|job-?title"
)
_BY = r"(?:(?:posted|written|started|submitted|asked|answered|sent|geschrieben|verfasst) )?(?:by|von|par|door|от)"
LEAD = re.compile(rf"(?:^|\W)(?:{_BY}|from|author|autor|автор|имя|name|написал\S*|пользователь) ?:?$", re.I)
AROUND_NAME = re.compile(
    rf"^(?:#\d+\W*)?(?:{_BY}:? |(?:from|author|autor|автор|name|имя|posted)(?:: ?| $))?[\s,|·•»–—(-]*"
    r"|(?:[\s,|·•»–—(:-]|\(\s*\)| (?:on|at|am|le|в|wrote|says|said|writes|replied|schrieb|пишет|написал\S*)\b)*$",
    re.I,
)
NOT_THE_AUTHOR = re.compile(
    r"(?:edit|modif|like|thank|react|repl(?:y|ying|ied) to|response to|logged in|welcome|powered|designed|theme|hosted"
    r"|signed in|\bhello\b|\bhi,|привет\b|здравствуй|пожаловать|вы вошли|вы зашли|moderat|редакт|измен|благодар|спасибо"
    r"|нравится|ответ (?:на|для)|bearbeit|bedank|antwort (?:auf|an)).{0,40}$|(?:→|->|@|\bto:?)$",
    re.I,
)
NOT_THE_DATE = re.compile(
    r"join|regist|since|edit|modif|updat|last (?!week|month|year)|seen|visit|found|birth|регистр|с нами|на форуме|стаж"
    r"|редакт|измен|обновл|последн|seit|bearbeit|geändert|anmeld|angemeldet|beitritt|inscri|currently|time now"
    r"|time is now|current time|сейчас|текущее время",
    re.I,
)
CONTROLS = frozenset(
    "profile,view profile,pm,email,e-mail,www,website,quote,reply,report,edit,delete,top,share,like,permalink,link,"
    "offline,online,by,on,at,posted,posted by,says,said,wrote,von,am,op,author,posts,joined,re,post,login,log in,"
    "register,профиль,лс,цитата,цитировать,ответить,автор,наверх,сообщений,от,в,profil,zitieren".split(",")
)
MAY_BE_DATE = re.compile(
    r"\d[:./-]\d\d?[./-]\d|\d:\d\d|\d\d?\w{0,2}\.?[ -]\w{3,9}\.?,?[ -]'?\d\d|\w{3}\.? \d\d?\w{0,2},? '?\d\d"
    r"|\b(?:ago|today|yesterday|just now|сегодня|вчера|назад|heute|gestern|vor|il y a|hace|hier)\b"
    r"|^\d\d?\.? \w{3,9}$|^\w{3,9} \d\d?$",
    re.I,
)


def name_hint(box: Box) -> int:
    """1 if the nearest telling class says "name", and -1 if it says something else, such as "rank"."""
    above: Box | None = box
    for _ in range(4):
        if not above or above.end - above.start > 12:
            break
        if hint := _hint(above.style.hints):
            # A list of those who liked the post holds elements with the class "username".
            return -1 if hint > 0 and _in_list_of_others(above) else hint
        above = above.parent
    return 0


def _in_list_of_others(box: Box) -> bool:
    above = box.parent
    for _ in range(3):
        if above and above.end - above.start < 30 and _names_others(above.style.hints):
            return True
        above = above and above.parent
    return False


@lru_cache(maxsize=4096)
def _names_others(hints: str) -> bool:
    return bool(re.search(r"like|thank|react|edit|reply-?to|replying", hints))


@lru_cache(maxsize=4096)
def _hint(hints: str) -> int:
    if re.search(r"user-?name|author-?name|nick", hints):
        return 1
    return -1 if _OTHER_CLASS.search(hints) else int(bool(_NAME_CLASS.search(hints)))


@lru_cache(maxsize=4096)
def is_date_class(hints: str) -> bool:
    return bool(re.search(r"date|time|posted|published|created|\bage\b", hints))
