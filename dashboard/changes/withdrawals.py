"""Words with which a seller takes a value back: "QIWI убрали", "ICQ 700100200 is no longer in use"."""

import re

from dashboard.models import Identifier, Span
from extraction.lexicon import lexicon
from extraction.values.denials import DENIED

# "No VPS left" and "no Skype" are too often about one plan or one day.
_DENIABLE = ("location", "payment_method")
_REACH = 80
_CLAUSE_END = re.compile(r"[\n,;!]|\.(?:\s|$)")
_SENTENCE_END = re.compile(r"[\n!]|\.(?:\s|$)")
# "If @desk is blocked, write to ..." withdraws nothing.
_IN_DOUBT = re.compile(
    r"\?|\b(?:if|in case|when|temporar\w+|for now|at the moment|currently|today|still|again|not (?:closed|gone|going)"
    r"|если|случае|временно|пока|снова|по-прежнему|тоже|также|не (?:закры|убра|убира|отключ)\w+)\b"
)
_CLOSED = re.compile(
    r"""\b(?: retired | discontinu\w+ | (?:is|are)\ (?:gone|closed|closing) | for\ good
            | we(?:\ are|'re|\ have)?\ (?:clos|dropp|remov)\w+ | (?:has|have)\ been\ (?:closed|dropped|removed)
            | shut(?:ting)?\ down | закрыва(?:ем|ю|ется) | закрыл[аи]? | закрыт[аы]?
            | убрал[аи]? | убира(?:ем|ю) )\b""",
    re.VERBOSE,
)
# A clause that also opens something, or closes something else there.
_MIXED = re.compile(
    r"\b(?:new|add\w*|open\w*|instead|mov\w+|to|ports?|fees?"
    r"|нов\w+|добав\w+|откры\w+|перен\w+|порт\w*|комисс\w+|лимит\w*)\b"
)
_FILLER = re.compile(
    r"the|our|we|all|and|in|via|by|is|are|now|will|be|from|since|as|of|on|sadly|unfortunately|completely|permanently|for"
    r"|good|location|site|node|server|data|cent(?:er|re)|dc|payment|option|method|support|next|this|week|month|\d+|s"
    r"|(?:location|server|payment|node)s|мы|все|и|в|во|на|с|через|увы|к|сожалению|теперь|полностью|совсем|навсегда|дц|дата"
    r"|(?:наш|локаци|площадк|сервер|центр|оплат|при[её]м|способ|следующ|месяц|недел)\w*"
)
_BACK = re.compile(r"\b(?:works? (?:now|again)|is back|for an? (?:hour|day|while)|уже работает|восстанов\w+|на час)\b")
_GONE_BEFORE = re.compile(
    r"""\b (?: (?P<old> old | former | previous | стар(?:ый|ая|ое|ую) | бывш\w+ )
             | lost(?:\ access\ to)? | stolen | hacked | no\ longer\ us(?:e|ing)
             | угнали | угнан\w* | взломали | утерян\w* | потерял\w* | больше\ не\ (?:использу|пользу)\w+ )
        (?P<between>(?:\ [\w-]+){0,3}) [\s:(–—@-]* \Z""",
    re.VERBOSE,
)
# Besides a channel's name, what may stand between "old" and the contact. "Old customers" withdraws nothing.
_CAPTION = re.compile(
    r"my|our|the|contacts?|account|address|number|(?:web)?site|domain|wallet|support|bot"
    r"|мо[йяюё]|наш\w*|контакт\w*|акк\w*|адрес\w*|номер\w*|сайт\w*|домен\w*|кошел\w+|саппорт\w*|бот"
)
_NEW = re.compile(r"\b(?:new|нов(?:ый|ая|ое|ые|ую))\b")
_GONE_AFTER = re.compile(
    r"""[\s:)(–—-]* (?:(?:is|was|has\ been|got|был[аи]?|у\ нас|у\ меня)\ )?
        (?: (?:no\ longer|not)\ (?:in\ use|used|valid|active|ours|mine) | no\ longer\ (?:work|exist|available|belong)
          | stolen | hacked | hijacked | lost | closed | dead | banned | blocked
          | бол(?:ьш|е)е\ не\ ?(?:работа|актуал|действ|использ|польз|мо[йяё]|наш|принадлеж|существ|актив|доступ)
          | не\ ?(?:актуал|действ|использ) | угна[нл]
          | взлома[нл] | укра[дл] | утерян | потерян | закрыт | заблокирова | забанен )""",
    re.VERBOSE,
)


def withdraws(span: Span) -> bool:
    if span.part != Span.Part.BODY or span.region or not (span.identifier_id or span.label in _DENIABLE):
        return False
    text = span.post.text
    before = _SENTENCE_END.split(text[max(span.start - _REACH, 0) : span.start].casefold())[-1]
    after = _SENTENCE_END.split(text[span.end : span.end + _REACH].casefold())[0]
    near = _CLAUSE_END.split(before)[-1], _CLAUSE_END.split(after)[0]
    if span.identifier_id:
        is_gone = _is_given_up(span, *near)
    else:
        is_gone = span.details.get("disowned") == DENIED or _is_closed(span, *near)
    return is_gone and not (_IN_DOUBT.search(f"{before} {near[1]}") or _BACK.search(after))


def _is_closed(span: Span, before: str, after: str) -> bool:
    """The value itself must be what is closed: "we removed the cap in Moldova" withdraws nothing."""
    if _MIXED.search(f"{before} {after}"):
        return False
    if verbs := list(_CLOSED.finditer(before)):
        others = before[verbs[-1].end() :]
    elif verb := _CLOSED.search(after):
        others = f"{before} {after[: verb.start()]} {after[verb.end() :]}"
    else:
        return False
    return all(_FILLER.fullmatch(word) or lexicon().exact(span.label, word) for word in re.findall(r"\w+", others))


def _is_given_up(span: Span, before: str, after: str) -> bool:
    # An address that "is blocked" is blocked somewhere, by somebody else.
    if span.details["kind"] in Identifier.WEB_KINDS and re.search("block|блок|ban|бан", after):
        return False
    if _GONE_AFTER.match(after):
        return True
    cue = _GONE_BEFORE.search(before)
    if not cue or not all(
        _CAPTION.fullmatch(word) or lexicon().exact("channel", word) for word in cue["between"].split()
    ):
        return False
    # An old contact has been given up only where a new one is named.
    return not cue["old"] or bool(_NEW.search(span.post.text.casefold()))
